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
results:
- message: sets rules, owned by the ClusterRole aggregation controller (rule aggregated-rules). Remove it, or if the object is running, have "truce hand-over" do that.
  severity: error
  resourceRef:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    name: viewer
  field:
    path: rules
  tags:
    code: sets-owned-field
