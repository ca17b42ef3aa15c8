# Our own annotation survives a path that covers all of them.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: web
    namespace: shop
    annotations:
      krm-truce/controller-owned: spec.containers[?@.name=='proxy'].image, /spec/priority
      example.com/lease: a
  spec:
    containers:
    - {name: web, image: "web:1"}
    - {name: proxy, image: "proxy:2"}
    priority: 5
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    paths: "metadata.annotations"
