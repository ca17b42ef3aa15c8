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
