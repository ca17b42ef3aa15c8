# A removal by a user's rule warns of the first apply.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: tuned
    namespace: shop
  data:
    other: x
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    paths: data.limit
results:
- message: "removed data.limit, owned by a controller, as setting paths says; without the field, the next apply erases the live value. If the object is running, hand it over with: kubectl get configmap -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: v1
    kind: ConfigMap
    name: tuned
    namespace: shop
  field:
    path: data.limit
  tags:
    code: hand-over-first
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
