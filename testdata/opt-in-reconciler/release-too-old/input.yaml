# There is no table before 1.135.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: orders
    namespace: data
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    version: "1.134"
