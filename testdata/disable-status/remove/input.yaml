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
      configsync.gke.io/status: disabled
      config.kubernetes.io/local-config: "true"
- apiVersion: configsync.gke.io/v1beta1
  kind: RepoSync
  metadata:
    name: repo-sync
    namespace: shop
  spec:
    sourceFormat: unstructured
    override:
      statusMode: disabled
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    remove: "true"
