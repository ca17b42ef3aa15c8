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
