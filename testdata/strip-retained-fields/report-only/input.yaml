# Nothing changes, and the run fails.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: viewer
  aggregationRule: {}
  rules: []
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    reportOnly: "true"
