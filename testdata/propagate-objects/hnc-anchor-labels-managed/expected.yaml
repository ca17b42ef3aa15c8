# The Namespace gets the allowed keys, and records them.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: p
- apiVersion: hnc.x-k8s.io/v1alpha2
  kind: SubnamespaceAnchor
  metadata:
    name: c
    namespace: p
    annotations:
      config.kubernetes.io/local-config: "true"
  spec:
    labels:
      - {key: pod-security.kubernetes.io/enforce, value: restricted}
    annotations:
      - {key: owner, value: team-c}
- apiVersion: v1
  kind: Namespace
  metadata:
    name: c
    labels:
      krm-truce/inherited-from: p
      pod-security.kubernetes.io/enforce: restricted
    annotations:
      hnc.x-k8s.io/subnamespace-of: p
      krm-truce/managed-labels: pod-security.kubernetes.io/enforce from p
      krm-truce/managed-annotations: owner from p
      owner: team-c
      config.kubernetes.io/path: propagated/c/namespace.yaml
      internal.config.kubernetes.io/path: propagated/c/namespace.yaml
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    managedLabels: pod-security.kubernetes.io/*
    managedAnnotations: owner
results:
- message: The tree has 1 descendant namespace and 0 copies.
  severity: info
  tags:
    code: propagated
