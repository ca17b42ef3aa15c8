# Only the dataset changes its controller.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: orders
    namespace: data
- apiVersion: storage.cnrm.cloud.google.com/v1beta1
  kind: StorageBucket
  metadata:
    name: exports
    namespace: data
- apiVersion: sql.cnrm.cloud.google.com/v1beta1
  kind: SQLInstance
  metadata:
    name: db
    namespace: data
- apiVersion: spanner.cnrm.cloud.google.com/v1beta1
  kind: SpannerInstance
  metadata:
    name: by-content
    namespace: data
  spec: {edition: STANDARD}
- apiVersion: future.cnrm.cloud.google.com/v1beta1
  kind: Gadget
  metadata:
    name: new
    namespace: data
- apiVersion: v1
  kind: Service
  metadata:
    name: web
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    explain: "true"
