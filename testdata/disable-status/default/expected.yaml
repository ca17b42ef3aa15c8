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
      configsync.gke.io/status: disabled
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
    annotations:
      configsync.gke.io/status: disabled
- apiVersion: configsync.gke.io/v1beta1
  kind: RootSync
  metadata:
    name: root-sync
    namespace: config-management-system
  spec:
    sourceFormat: unstructured
    override:
      statusMode: disabled
- apiVersion: configsync.gke.io/v1beta1
  kind: RepoSync
  metadata:
    name: repo-sync
    namespace: shop
  spec:
    override:
      statusMode: disabled
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: template
    labels:
      cli-utils.sigs.k8s.io/inventory-id: abc
results:
- message: replaced "enabled" by "disabled". To keep that value, restore it and exclude the object.
  severity: warning
  resourceRef:
    apiVersion: configsync.gke.io/v1beta1
    kind: RepoSync
    name: repo-sync
    namespace: shop
  field:
    path: spec.override.statusMode
  tags:
    code: status-was-set
- message: Status updates are disabled on 2 inventories and 2 syncs.
  severity: info
  tags:
    code: status-updates
- message: "an apply does not update an inventory's metadata. If this one is on the cluster, run: kubectl annotate resourcegroup.kpt.dev/inventory-1 --namespace=shop configsync.gke.io/status=disabled --overwrite"
  severity: info
  resourceRef:
    apiVersion: kpt.dev/v1alpha1
    kind: ResourceGroup
    name: inventory-1
    namespace: shop
  tags:
    code: update-live-inventory
- message: "an apply does not update an inventory's metadata. If this one is on the cluster, run: kubectl annotate resourcegroup.kpt.dev/old --namespace=shop configsync.gke.io/status=disabled --overwrite"
  severity: info
  resourceRef:
    apiVersion: kpt.dev/v1
    kind: Kptfile
    name: old
  tags:
    code: update-live-inventory
