# No override is written that would also move the drained job.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: core.cnrm.cloud.google.com/v1beta1
  kind: ConfigConnectorContext
  metadata:
    name: configconnectorcontext.core.cnrm.cloud.google.com
    namespace: data
  spec:
    googleServiceAccount: kcc@example.com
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
- apiVersion: dataflow.cnrm.cloud.google.com/v1beta1
  kind: DataflowFlexTemplateJob
  metadata:
    name: drained
    namespace: data
    annotations:
      cnrm.cloud.google.com/on-delete: drain
- apiVersion: dataflow.cnrm.cloud.google.com/v1beta1
  kind: DataflowFlexTemplateJob
  metadata:
    name: plain
    namespace: data
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: lost
    namespace: elsewhere
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    via: "context"
