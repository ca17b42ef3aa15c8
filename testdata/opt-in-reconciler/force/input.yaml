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
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    force: "true"
