# Overrides would do nothing.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: core.cnrm.cloud.google.com/v1beta1
  kind: ConfigConnector
  metadata:
    name: configconnector.core.cnrm.cloud.google.com
  spec: {mode: cluster}
- apiVersion: core.cnrm.cloud.google.com/v1beta1
  kind: ConfigConnectorContext
  metadata:
    name: configconnectorcontext.core.cnrm.cloud.google.com
    namespace: data
  spec: {}
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: orders
    namespace: data
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    via: "context"
results:
- message: "Config Connector is in cluster mode, where it ignores ConfigConnectorContext overrides; use via: annotation."
  severity: error
  resourceRef:
    apiVersion: core.cnrm.cloud.google.com/v1beta1
    kind: ConfigConnector
    name: configconnector.core.cnrm.cloud.google.com
  field:
    path: spec.mode
  tags:
    code: cluster-mode
