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
- message: "removed data.limit, owned by a controller, as setting paths says; this is a risk only if the object was applied before. The next apply erases the live value. To prevent that, after this edit and before that apply, pipe the stripped manifest into: kubectl apply set-last-applied --create-annotation -f -"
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
- message: checked 1 object for the owners that a package shows, and found 0 with an owned field that stays. "truce owners" finds others in the cluster.
  severity: info
  tags:
    code: stripped
