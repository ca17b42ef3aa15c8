# The count stays, and is named as a field to ignore.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: auth
    namespace: shop
  spec:
    replicas: 3
    selector:
      matchLabels: {app: auth}
    template:
      metadata:
        labels: {app: auth}
      spec:
        containers:
          - name: main
            image: registry.example/auth:1.0
- apiVersion: flagger.app/v1beta1
  kind: Canary
  metadata:
    name: auth
    namespace: shop
  spec:
    targetRef: {apiVersion: apps/v1, kind: Deployment, name: auth}
    service: {port: 80}
results:
- message: left spec.replicas of Deployment shop/auth, owned by Canary shop/auth (enable=flagger ends this warning). To end the fight, run "truce ignore-rules" for spec.replicas, which the manifest needs.
  severity: warning
  resourceRef:
    apiVersion: apps/v1
    kind: Deployment
    name: auth
    namespace: shop
  field:
    path: spec.replicas
  tags:
    code: fields-at-stake
- message: checked 2 objects, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
