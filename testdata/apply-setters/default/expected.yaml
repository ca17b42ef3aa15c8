apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop # kpt-set: ${namespace}
  spec:
    replicas: 3 # kpt-set: ${replicas}
    template:
      spec:
        containers:
        - name: web
          image: "nginx:1.28" # kpt-set: ${image}:${tag}
          args: # kpt-set: ${arguments}
          - --quiet
          - --port=8080
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: setters
  data:
    namespace: shop
    replicas: "3"
    tag: "1.28"
    arguments: |
      - --quiet
      - --port=8080
results:
- message: Setters have given their values to 4 fields.
  severity: info
  tags:
    code: setters-applied
