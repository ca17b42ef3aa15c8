# Both forms are undone.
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
    experiments:
      controllerOverrides:
        BigQueryDataset.bigquery.cnrm.cloud.google.com: direct
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: orders
    namespace: data
- apiVersion: dataflow.cnrm.cloud.google.com/v1beta1
  kind: DataflowFlexTemplateJob
  metadata:
    name: plain
    namespace: data
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: direct
- apiVersion: spanner.cnrm.cloud.google.com/v1beta1
  kind: SpannerInstance
  metadata:
    name: by-content
    namespace: data
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: direct
  spec: {edition: STANDARD}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    remove: "true"
