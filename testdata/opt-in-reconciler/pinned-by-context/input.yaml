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
