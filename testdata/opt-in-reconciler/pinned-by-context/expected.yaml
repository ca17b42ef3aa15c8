# An explicit opt-out is respected.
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
        BigQueryDataset.bigquery.cnrm.cloud.google.com: tf
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: orders
    namespace: data
results:
- message: "not opted in: its ConfigConnectorContext pins this kind to tf. Set force to opt it in anyway, or exclude it."
  severity: warning
  resourceRef:
    apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
    kind: BigQueryDataset
    name: orders
    namespace: data
  tags:
    code: held-back
- message: 0 objects opted in, 0 already direct, 0 without a direct controller, 1 left out.
  severity: info
  tags:
    code: opted-in
