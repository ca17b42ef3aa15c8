# The pool has a fixed size.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: container.cnrm.cloud.google.com/v1beta1
  kind: ContainerNodePool
  metadata:
    name: batch
    namespace: infra
  spec:
    clusterRef: {name: main}
    location: europe-west1
    nodeCount: 2
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: node-pool-count
results:
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
