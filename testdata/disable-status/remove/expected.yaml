# An override that held nothing else goes too.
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
- apiVersion: configsync.gke.io/v1beta1
  kind: RepoSync
  metadata:
    name: repo-sync
    namespace: shop
  spec:
    sourceFormat: unstructured
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    remove: "true"
results:
- message: Status updates are not disabled on 1 inventory and 1 sync.
  severity: info
  tags:
    code: status-updates
- message: "an apply does not update an inventory's metadata. If this one is on the cluster, run: kubectl annotate resourcegroup.kpt.dev/inventory-1 --namespace=shop configsync.gke.io/status-"
  severity: info
  resourceRef:
    apiVersion: kpt.dev/v1alpha1
    kind: ResourceGroup
    name: inventory-1
    namespace: shop
  tags:
    code: update-live-inventory
