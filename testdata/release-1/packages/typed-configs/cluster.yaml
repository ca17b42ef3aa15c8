apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: metrics-reader
  annotations:
    config.k8s.io/owning-inventory: metrics-stack-1
  labels:
    app.kubernetes.io/managed-by: platform
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: {example.com/aggregate-to-metrics: "true"}
rules: []
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: metrics-issuer
  annotations:
    config.k8s.io/owning-inventory: metrics-stack-1
  labels:
    app.kubernetes.io/managed-by: platform
spec:
  selfSigned: {}
