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
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    managedLabels: pod-security.kubernetes.io/*
    managedAnnotations: owner
