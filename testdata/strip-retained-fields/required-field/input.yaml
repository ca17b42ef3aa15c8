# The API server requires an image.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
  spec:
    template:
      spec:
        containers:
          - name: main
            image: registry.example/app:1.0
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    paths: spec.template.spec.containers[].image
