# The count goes, with advice for new pools.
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
    autoscaling: {minNodeCount: 1, maxNodeCount: 3}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: node-pool-count
results:
- message: removed spec.nodeCount, owned by GKE's autoscaler (rule node-pool-count). A new pool needs spec.initialNodeCount in its place, which can only be set at creation.
  severity: warning
  resourceRef:
    apiVersion: container.cnrm.cloud.google.com/v1beta1
    kind: ContainerNodePool
    name: batch
    namespace: infra
  field:
    path: spec.nodeCount
  tags:
    code: removed-with-advice
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
