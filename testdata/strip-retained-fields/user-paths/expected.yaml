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
  spec:
    containers:
    - {name: web, image: "web:1"}
    - {name: proxy}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    paths: "metadata.annotations"
results:
- message: 1 object is free of fields to strip.
  severity: info
  tags:
    code: stripped
- message: removed spec.containers[1].image, spec.priority, owned by a controller, as the annotation krm-truce/controller-owned says.
  severity: info
  resourceRef:
    apiVersion: v1
    kind: Pod
    name: web
    namespace: shop
  field:
    path: spec.containers[1].image
  tags:
    code: removed
- message: removed metadata.annotations['example.com/lease'], owned by a controller, as setting paths says.
  severity: info
  resourceRef:
    apiVersion: v1
    kind: Pod
    name: web
    namespace: shop
  field:
    path: metadata.annotations['example.com/lease']
  tags:
    code: removed
