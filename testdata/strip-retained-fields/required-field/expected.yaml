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
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    paths: spec.template.spec.containers[].image
results:
- message: the API server refuses this object without spec.template.spec.containers[0].image. Keep that, and use "truce ignore-rules" instead.
  severity: warning
  resourceRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
    namespace: shop
  field:
    path: spec.template.spec.containers[0].image
  tags:
    code: field-is-required
- message: "removed spec.template.spec.containers[0].image, owned by a controller, as setting paths says; without the field, the next apply erases the live value. If the object is running, hand it over with: kubectl get deployment.apps -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
    namespace: shop
  field:
    path: spec.template.spec.containers[0].image
  tags:
    code: hand-over-first
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
