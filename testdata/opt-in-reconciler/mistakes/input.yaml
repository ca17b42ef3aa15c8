# Nothing that somebody wrote is changed without tidy.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: capital
    namespace: data
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: Direct
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: no-alpha
    namespace: data
    annotations:
      cnrm.cloud.google.com/reconciler: direct
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: wants-tf
    namespace: data
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: tf
- apiVersion: storage.cnrm.cloud.google.com/v1beta1
  kind: StorageBucket
  metadata:
    name: exports
    namespace: data
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: direct
- apiVersion: sql.cnrm.cloud.google.com/v1beta1
  kind: SQLInstance
  metadata:
    name: db
    namespace: data
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: direct
