apiVersion: fn.kpt.dev/v1alpha1
kind: StripRetainedFields
metadata:
  name: strip
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  enable: [node-port]
  disable: [aggregated-rules]
  paths:
    - metadata.labels['example.com/shard']
  rules:
    - include: [Service]
      exclude: [Service/legacy]
      paths: [spec.loadBalancerIP]
  reportOnly: false
  include: [Service, ClusterRole.rbac.authorization.k8s.io]
  exclude:
    - labels: {example.com/tier: legacy}
