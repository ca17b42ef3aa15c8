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
    - {name: proxy, image: "proxy:2"}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    paths: "metadata.annotations"
results:
- message: kept spec.containers[1].image, owned by a controller, as the annotation krm-truce/controller-owned says, so use "truce ignore-rules". The API server refuses the object without it.
  severity: warning
  resourceRef:
    apiVersion: v1
    kind: Pod
    name: web
    namespace: shop
  field:
    path: spec.containers[1].image
  tags:
    code: kept-although-recorded
- message: "removed spec.priority, metadata.annotations['example.com/lease'], owned by a controller, as the annotation krm-truce/controller-owned says, a controller, as setting paths says; without the field, the next apply erases the live value. If the object is running, hand it over with: kubectl get pod -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: v1
    kind: Pod
    name: web
    namespace: shop
  field:
    path: spec.priority
  tags:
    code: hand-over-first
- message: checked 1 object, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
