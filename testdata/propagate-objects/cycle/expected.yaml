# The error shows the chain.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: hnc.x-k8s.io/v1alpha2
  kind: HierarchyConfiguration
  metadata:
    name: hierarchy
    namespace: a
    annotations:
      config.kubernetes.io/local-config: "true"
  spec:
    parent: b
- apiVersion: hnc.x-k8s.io/v1alpha2
  kind: HierarchyConfiguration
  metadata:
    name: hierarchy
    namespace: b
    annotations:
      config.kubernetes.io/local-config: "true"
  spec:
    parent: c
- apiVersion: hnc.x-k8s.io/v1alpha2
  kind: HierarchyConfiguration
  metadata:
    name: hierarchy
    namespace: c
    annotations:
      config.kubernetes.io/local-config: "true"
  spec:
    parent: a
results:
- message: "the namespace tree has a cycle: a -> b -> c -> a. Remove one of these links."
  severity: error
  resourceRef:
    apiVersion: hnc.x-k8s.io/v1alpha2
    kind: HierarchyConfiguration
    name: hierarchy
    namespace: c
  tags:
    code: invalid-tree
