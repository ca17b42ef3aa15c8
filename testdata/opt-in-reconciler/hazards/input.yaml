# The job is held back; the rest are opted in with a warning.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: dataflow.cnrm.cloud.google.com/v1beta1
  kind: DataflowFlexTemplateJob
  metadata:
    name: drained
    namespace: data
    annotations:
      cnrm.cloud.google.com/on-delete: drain
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: merged
    namespace: data
    annotations:
      cnrm.cloud.google.com/state-into-spec: merge
- apiVersion: v1
  kind: Namespace
  metadata:
    name: leased
    annotations:
      cnrm.cloud.google.com/management-conflict-prevention-policy: resource
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: shared
    namespace: leased
- apiVersion: spanner.cnrm.cloud.google.com/v1beta1
  kind: SpannerInstance
  metadata:
    name: labelled
    namespace: data
    labels:
      team: data
      app.kubernetes.io/managed-by: kpt
