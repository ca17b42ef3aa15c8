# Selectors see the depth labels of an externally managed root.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: p
    labels:
      org.tree.hnc.x-k8s.io/depth: "1"
    annotations:
      hnc.x-k8s.io/managed-by: other-tool
- apiVersion: v1
  kind: Namespace
  metadata:
    name: c
    annotations:
      hnc.x-k8s.io/subnamespace-of: p
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: r
    namespace: p
    annotations:
      propagate.hnc.x-k8s.io/treeSelect: org
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: r
    namespace: c
    labels:
      krm-truce/inherited-from: p
    annotations:
      config.kubernetes.io/path: propagated/c/role_r.yaml
      internal.config.kubernetes.io/path: propagated/c/role_r.yaml
results:
- message: The tree has 1 descendant namespace and 1 copy.
  severity: info
  tags:
    code: propagated
