# The disk has a fixed size.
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
      diskAutoresize: false
      diskSize: 20
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: sql-disk-size
results:
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
