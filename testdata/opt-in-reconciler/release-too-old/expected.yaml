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
results:
- message: Config Connector 1.134 is older than v1.135.0, the first release with a table of controllers; upgrade it first.
  severity: error
  tags:
    code: release-too-old
