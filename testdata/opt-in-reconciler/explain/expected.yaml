# Only the dataset changes its controller.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: orders
    namespace: data
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: direct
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
results:
- message: no Config Connector release is named, so the opt-in rests on the table for v1.155.1. Set version to the installed release.
  severity: warning
  tags:
    code: release-assumed
- message: 1 object opted in, 2 already direct, 2 without a direct controller, 0 left out.
  severity: info
  tags:
    code: opted-in
- message: "the controller is direct: it carries the annotation."
  severity: info
  resourceRef:
    apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
    kind: BigQueryDataset
    name: orders
    namespace: data
  tags:
    code: controller
- message: "the controller is tf: the kind has no direct controller in v1.155.1."
  severity: info
  resourceRef:
    apiVersion: storage.cnrm.cloud.google.com/v1beta1
    kind: StorageBucket
    name: exports
    namespace: data
  tags:
    code: controller
- message: "the controller is direct: that is the default in v1.155.1."
  severity: info
  resourceRef:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLInstance
    name: db
    namespace: data
  tags:
    code: controller
- message: "the controller is direct: it sets spec.edition."
  severity: info
  resourceRef:
    apiVersion: spanner.cnrm.cloud.google.com/v1beta1
    kind: SpannerInstance
    name: by-content
    namespace: data
  tags:
    code: controller
- message: "the controller is unknown: the table for v1.155.1 lacks this kind."
  severity: info
  resourceRef:
    apiVersion: future.cnrm.cloud.google.com/v1beta1
    kind: Gadget
    name: new
    namespace: data
  tags:
    code: controller
