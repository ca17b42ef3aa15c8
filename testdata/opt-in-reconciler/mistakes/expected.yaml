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
      alpha.cnrm.cloud.google.com/reconciler: direct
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
results:
- message: no Config Connector release is named, so the opt-in rests on the table for v1.155.1. Set version to the installed release.
  severity: warning
  tags:
    code: release-assumed
- message: Config Connector ignores "Direct", and acts only on exactly "direct". Set tidy to repair it.
  severity: warning
  resourceRef:
    apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
    kind: BigQueryDataset
    name: capital
    namespace: data
  field:
    path: metadata.annotations['alpha.cnrm.cloud.google.com/reconciler']
  tags:
    code: ignored-reconciler-value
- message: Config Connector ignores this key, and reads only alpha.cnrm.cloud.google.com/reconciler. Set tidy to repair it.
  severity: warning
  resourceRef:
    apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
    kind: BigQueryDataset
    name: no-alpha
    namespace: data
  field:
    path: metadata.annotations['cnrm.cloud.google.com/reconciler']
  tags:
    code: ignored-reconciler-key
- message: Config Connector ignores "tf", and acts only on exactly "direct". Remove it to opt in, or exclude the object.
  severity: warning
  resourceRef:
    apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
    kind: BigQueryDataset
    name: wants-tf
    namespace: data
  field:
    path: metadata.annotations['alpha.cnrm.cloud.google.com/reconciler']
  tags:
    code: ignored-reconciler-value
- message: this kind has no direct controller in v1.155.1, so an upgrade would move it unreviewed. Remove the annotation, or set directKinds.
  severity: warning
  resourceRef:
    apiVersion: storage.cnrm.cloud.google.com/v1beta1
    kind: StorageBucket
    name: exports
    namespace: data
  field:
    path: metadata.annotations['alpha.cnrm.cloud.google.com/reconciler']
  tags:
    code: early-opt-in
- message: 1 object opted in, 1 already direct, 1 without a direct controller, 2 left out.
  severity: info
  tags:
    code: opted-in
