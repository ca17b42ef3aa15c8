# DataflowJob gained its direct controller in 1.154.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: core.cnrm.cloud.google.com/v1beta1
  kind: ConfigConnectorContext
  metadata:
    name: configconnectorcontext.core.cnrm.cloud.google.com
    namespace: old
  spec: {version: 1.151.0}
- apiVersion: dataflow.cnrm.cloud.google.com/v1beta1
  kind: DataflowJob
  metadata:
    name: a
    namespace: old
- apiVersion: dataflow.cnrm.cloud.google.com/v1beta1
  kind: DataflowJob
  metadata:
    name: b
    namespace: new
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: direct
results:
- message: no Config Connector release is named, so the opt-in rests on the table for v1.155.1. Set version to the installed release.
  severity: warning
  tags:
    code: release-assumed
- message: 1 object opted in, 0 already direct, 1 without a direct controller, 0 left out.
  severity: info
  tags:
    code: opted-in
