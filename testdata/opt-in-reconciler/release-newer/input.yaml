# The newest table is used, and directKinds adds to it.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
  kind: BigQueryDataset
  metadata:
    name: orders
    namespace: data
- apiVersion: future.cnrm.cloud.google.com/v1beta1
  kind: Gadget
  metadata:
    name: new
    namespace: data
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    version: "v1.160.0"
    directKinds: "Gadget"
