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
