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
    experiments:
      controllerOverrides:
        BigQueryDataset.bigquery.cnrm.cloud.google.com: direct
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
- message: "not opted in, because its namespace has no editable ConfigConnectorContext named configconnectorcontext.core.cnrm.cloud.google.com. Add one, or use via: annotation."
  severity: warning
  resourceRef:
    apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
    kind: BigQueryDataset
    name: lost
    namespace: elsewhere
  tags:
    code: no-context
- message: "no override for DataflowFlexTemplateJob: it would also move DataflowFlexTemplateJob data/drained, which is held back or not selected. Use via: annotation for the others."
  severity: warning
  resourceRef:
    apiVersion: core.cnrm.cloud.google.com/v1beta1
    kind: ConfigConnectorContext
    name: configconnectorcontext.core.cnrm.cloud.google.com
    namespace: data
  tags:
    code: override-moves-others
- message: no Config Connector release is named, so the opt-in rests on the table for v1.155.1. Set version to the installed release.
  severity: warning
  tags:
    code: release-assumed
- message: 1 object opted in, 0 already direct, 1 without a direct controller, 3 left out.
  severity: info
  tags:
    code: opted-in
