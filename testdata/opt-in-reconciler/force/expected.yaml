# The job is opted in, and the warning stays.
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
      alpha.cnrm.cloud.google.com/reconciler: direct
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    force: "true"
results:
- message: "the direct controller ignores cnrm.cloud.google.com/on-delete: drain, and cancels the job instead; drain it by hand before you delete it."
  severity: warning
  resourceRef:
    apiVersion: dataflow.cnrm.cloud.google.com/v1beta1
    kind: DataflowFlexTemplateJob
    name: drained
    namespace: data
  field:
    path: metadata.annotations['cnrm.cloud.google.com/on-delete']
  tags:
    code: drain-ignored
- message: no Config Connector release is named, so the opt-in rests on the table for v1.155.1. Set version to the installed release.
  severity: warning
  tags:
    code: release-assumed
- message: 1 object opted in, 0 already direct, 0 without a direct controller, 0 left out.
  severity: info
  tags:
    code: opted-in
