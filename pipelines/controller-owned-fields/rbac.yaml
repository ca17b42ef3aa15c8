apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: policy-viewer
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        example.com/aggregate-to-viewer: "true"
rules: []
