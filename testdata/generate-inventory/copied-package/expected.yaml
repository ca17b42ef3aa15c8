# An inventory that was made for another package is refused.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: kpt.dev/v1
  kind: Kptfile
  metadata:
    name: green
    annotations:
      config.kubernetes.io/local-config: "true"
- apiVersion: kpt.dev/v1alpha1
  kind: ResourceGroup
  metadata:
    name: inventory-1
    namespace: shop
    labels:
      cli-utils.sigs.k8s.io/inventory-id: abc-1
    annotations:
      internal.config.kubernetes.io/path: resourcegroup.yaml
      krm-truce/package: blue
      config.kubernetes.io/local-config: "true"
results:
- message: this inventory was made for the package "blue", not "green". Run "truce eval generate-inventory DIR -- identity=new" for a copy, or with identity=keep after a rename.
  severity: error
  resourceRef:
    apiVersion: kpt.dev/v1alpha1
    kind: ResourceGroup
    name: inventory-1
    namespace: shop
  field:
    path: metadata.annotations['krm-truce/package']
  file:
    path: resourcegroup.yaml
  tags:
    code: copied-inventory
