# Naming a kind does not get it annotated.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: storage.cnrm.cloud.google.com/v1beta1
  kind: StorageBucket
  metadata:
    name: exports
    namespace: data
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: orders
    namespace: data
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    include: "StorageBucket"
results:
- message: include names StorageBucket.storage.cnrm.cloud.google.com, which has no direct controller in v1.155.1 and is left alone. If yours has one, set version or directKinds.
  severity: warning
  resourceRef:
    apiVersion: storage.cnrm.cloud.google.com/v1beta1
    kind: StorageBucket
    name: exports
    namespace: data
  tags:
    code: no-direct-controller
- message: 0 objects opted in, 0 already direct, 1 without a direct controller, 0 left out.
  severity: info
  tags:
    code: opted-in
