# The identity is kept, and members that leave are named.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: kpt.dev/v1
  kind: Kptfile
  metadata:
    name: shop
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
      internal.config.kubernetes.io/path: inventory.yaml
  spec:
    resources:
      - {group: "", kind: ConfigMap, namespace: shop, name: b} # stays
      - {group: "", kind: ConfigMap, namespace: shop, name: gone}
      - {group: "", kind: PersistentVolumeClaim, namespace: shop, name: data}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: b
    namespace: shop
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: a
    namespace: shop
