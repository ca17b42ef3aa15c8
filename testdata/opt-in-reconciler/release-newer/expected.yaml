# The newest table is used, and directKinds adds to it.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: orders
    namespace: data
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: direct
- apiVersion: future.cnrm.cloud.google.com/v1beta1
  kind: Gadget
  metadata:
    name: new
    namespace: data
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: direct
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    version: "v1.160.0"
    directKinds: "Gadget"
results:
- message: Config Connector v1.160.0 is newer than v1.155.1, whose table is used instead; name newer kinds in directKinds.
  severity: warning
  tags:
    code: release-too-new
- message: 2 objects opted in, 0 already direct, 0 without a direct controller, 0 left out.
  severity: info
  tags:
    code: opted-in
