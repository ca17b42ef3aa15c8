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
- apiVersion: spanner.cnrm.cloud.google.com/v1beta1
  kind: SpannerInstance
  metadata:
    name: by-content
    namespace: data
  spec: {edition: STANDARD}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    remove: "true"
results:
- message: "stays on the direct controller: it sets spec.edition."
  severity: warning
  resourceRef:
    apiVersion: spanner.cnrm.cloud.google.com/v1beta1
    kind: SpannerInstance
    name: by-content
    namespace: data
  tags:
    code: stays-direct
- message: 0 objects opted in, 1 already direct, 0 without a direct controller, 2 left out.
  severity: info
  tags:
    code: opted-in
