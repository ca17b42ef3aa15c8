# Syncs get a field, and ConfigMap inventories nothing.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: kpt.dev/v1alpha1
  kind: ResourceGroup
  metadata:
    name: inventory-1
    namespace: shop
    labels:
      cli-utils.sigs.k8s.io/inventory-id: abc-1
    annotations:
      config.kubernetes.io/local-config: "true"
- apiVersion: kpt.dev/v1
  kind: Kptfile
  metadata:
    name: old
    annotations:
      config.kubernetes.io/local-config: "true"
  inventory:
    name: old
    namespace: shop
    inventoryID: abc
- apiVersion: configsync.gke.io/v1beta1
  kind: RootSync
  metadata:
    name: root-sync
    namespace: config-management-system
  spec:
    sourceFormat: unstructured
- apiVersion: configsync.gke.io/v1beta1
  kind: RepoSync
  metadata:
    name: repo-sync
    namespace: shop
  spec:
    override:
      statusMode: enabled
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: template
    labels:
      cli-utils.sigs.k8s.io/inventory-id: abc
