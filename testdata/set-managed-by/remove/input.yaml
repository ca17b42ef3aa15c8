# Only this manager's label goes.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: ours
    labels:
      app.kubernetes.io/managed-by: kpt
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: helm
    labels:
      app.kubernetes.io/managed-by: Helm
- apiVersion: kpt.dev/v1
  kind: Kptfile
  metadata:
    name: shop
    annotations:
      config.kubernetes.io/local-config: "true"
  inventory:
    name: old
    namespace: shop
    inventoryID: abc
    labels:
      app.kubernetes.io/managed-by: kpt
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    remove: "true"
