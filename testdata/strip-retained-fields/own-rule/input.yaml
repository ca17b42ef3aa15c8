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
    limit: "10"
    other: x
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    paths: data.limit
