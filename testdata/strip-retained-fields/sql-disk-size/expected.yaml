# The size goes, with advice for new instances.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: sql.cnrm.cloud.google.com/v1beta1
  kind: SQLInstance
  metadata:
    name: orders
    namespace: infra
  spec:
    settings:
      tier: db-custom-2-8192
      diskAutoresize: true
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: sql-disk-size
results:
- message: removed spec.settings.diskSize, owned by Cloud SQL (rule sql-disk-size). A new instance starts with the smallest disk.
  severity: warning
  resourceRef:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLInstance
    name: orders
    namespace: infra
  field:
    path: spec.settings.diskSize
  tags:
    code: removed-with-advice
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
