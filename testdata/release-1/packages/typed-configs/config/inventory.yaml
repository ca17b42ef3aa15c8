apiVersion: fn.kpt.dev/v1alpha1
kind: GenerateInventory
metadata:
  name: inventory
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  name: metrics-stack
  namespace: metrics-inventories
  id: metrics-stack-1
  format: ResourceGroup
  members: true
  defaultNamespace: metrics
  clusterScoped: [ClusterIssuer.cert-manager.io]
  revision: true
  stampOwner: true
