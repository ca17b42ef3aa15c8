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
- message: left spec.replicas of Deployment shop/auth, owned by Canary shop/auth (rule flagger). Run "truce ignore-rules" to have the syncer ignore spec.replicas, which the manifest needs. A Canary without an autoscalerRef takes its size from it. End this warning with enable=flagger or silence=fields-at-stake.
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
- message: checked 2 objects for the owners that a package shows, and found 1 with an owned field that stays. "truce owners" finds others in the cluster.
  severity: info
  tags:
    code: stripped
