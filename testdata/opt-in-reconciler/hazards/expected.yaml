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
      alpha.cnrm.cloud.google.com/reconciler: direct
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
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: direct
- apiVersion: spanner.cnrm.cloud.google.com/v1beta1
  kind: SpannerInstance
  metadata:
    name: labelled
    namespace: data
    labels:
      team: data
      app.kubernetes.io/managed-by: kpt
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: direct
results:
- message: "not opted in: the direct controller ignores cnrm.cloud.google.com/on-delete: drain, and cancels the job instead. Set force to opt it in anyway, or exclude it."
  severity: warning
  resourceRef:
    apiVersion: dataflow.cnrm.cloud.google.com/v1beta1
    kind: DataflowFlexTemplateJob
    name: drained
    namespace: data
  tags:
    code: held-back
- message: state-into-spec is merge, but the direct controller does not merge cloud state into spec. Check what reads those fields.
  severity: warning
  resourceRef:
    apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
    kind: BigQueryDataset
    name: merged
    namespace: data
  field:
    path: metadata.annotations['cnrm.cloud.google.com/state-into-spec']
  tags:
    code: state-not-merged
- message: conflict prevention stops working, since the direct controller takes no lease. See that only one namespace manages this resource.
  severity: warning
  resourceRef:
    apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
    kind: BigQueryDataset
    name: shared
    namespace: leased
  field:
    path: metadata.annotations['cnrm.cloud.google.com/management-conflict-prevention-policy']
  tags:
    code: no-conflict-prevention
- message: the direct controller takes cloud labels from spec.labels alone, so the labels team stop reaching the cloud. Copy them there.
  severity: warning
  resourceRef:
    apiVersion: spanner.cnrm.cloud.google.com/v1beta1
    kind: SpannerInstance
    name: labelled
    namespace: data
  field:
    path: metadata.labels
  tags:
    code: cloud-labels-lost
- message: no Config Connector release is named, so the opt-in rests on the table for v1.155.1. Set version to the installed release.
  severity: warning
  tags:
    code: release-assumed
- message: 3 objects opted in, 0 already direct, 0 without a direct controller, 1 left out.
  severity: info
  tags:
    code: opted-in
