apiVersion: fn.kpt.dev/v1alpha1
kind: PropagateObjects
metadata:
  name: propagate
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  types:
    - ConfigMap
    - Secret:ignore
    - {group: networking.k8s.io, kind: NetworkPolicy, mode: allowPropagate}
  treeLabels: true
  unpropagatedLabels: [example.com/billing]
  unpropagatedAnnotations: [example.com/contact]
  include: [Namespace, ConfigMap, NetworkPolicy, RoleBinding]
  exclude: [ConfigMap/private]
