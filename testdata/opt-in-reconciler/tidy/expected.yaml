# Requests for direct are repaired, and annotations that do nothing go.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: capital
    namespace: data
    annotations:
      alpha.cnrm.cloud.google.com/reconciler: direct
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: no-alpha
    namespace: data
    annotations:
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
- apiVersion: sql.cnrm.cloud.google.com/v1beta1
  kind: SQLInstance
  metadata:
    name: db
    namespace: data
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    tidy: "true"
results:
- message: no Config Connector release is named, so the opt-in rests on the table for v1.155.1. Set version to the installed release.
  severity: warning
  tags:
    code: release-assumed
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
- message: 2 objects opted in, 1 already direct, 1 without a direct controller, 1 left out.
  severity: info
  tags:
    code: opted-in
- message: "removed alpha.cnrm.cloud.google.com/reconciler: \"Direct\", which did nothing here."
  severity: info
  resourceRef:
    apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
    kind: BigQueryDataset
    name: capital
    namespace: data
  tags:
    code: tidied
- message: "removed cnrm.cloud.google.com/reconciler: \"direct\", which did nothing here."
  severity: info
  resourceRef:
    apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
    kind: BigQueryDataset
    name: no-alpha
    namespace: data
  tags:
    code: tidied
- message: "removed alpha.cnrm.cloud.google.com/reconciler: \"direct\", which did nothing here."
  severity: info
  resourceRef:
    apiVersion: storage.cnrm.cloud.google.com/v1beta1
    kind: StorageBucket
    name: exports
    namespace: data
  tags:
    code: tidied
- message: "removed alpha.cnrm.cloud.google.com/reconciler: \"direct\", which did nothing here."
  severity: info
  resourceRef:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLInstance
    name: db
    namespace: data
  tags:
    code: tidied
