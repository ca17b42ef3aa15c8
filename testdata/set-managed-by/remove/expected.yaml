# Only this manager's label goes.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: ours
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
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    remove: "true"
results:
- message: "None of 3 objects carries app.kubernetes.io/managed-by: kpt."
  severity: info
  tags:
    code: unlabelled
- message: "an apply does not update an inventory's metadata. If this one is on the cluster, run: kubectl label resourcegroup.kpt.dev/old --namespace=shop app.kubernetes.io/managed-by-"
  severity: info
  resourceRef:
    apiVersion: kpt.dev/v1
    kind: Kptfile
    name: shop
  tags:
    code: update-live-inventory
