# Keys that the settings do not allow are a warning.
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
    annotations:
      hnc.x-k8s.io/subnamespace-of: p
      config.kubernetes.io/path: propagated/c/namespace.yaml
      internal.config.kubernetes.io/path: propagated/c/namespace.yaml
results:
- message: no Namespace gets pod-security.kubernetes.io/enforce from here. List each key that is wanted in managedLabels.
  severity: warning
  resourceRef:
    apiVersion: hnc.x-k8s.io/v1alpha2
    kind: SubnamespaceAnchor
    name: c
    namespace: p
  field:
    path: spec.labels
  tags:
    code: unmanaged-key
- message: no Namespace gets owner from here. List each key that is wanted in managedAnnotations.
  severity: warning
  resourceRef:
    apiVersion: hnc.x-k8s.io/v1alpha2
    kind: SubnamespaceAnchor
    name: c
    namespace: p
  field:
    path: spec.annotations
  tags:
    code: unmanaged-key
- message: The tree has 1 descendant namespace and 0 copies.
  severity: info
  tags:
    code: propagated
