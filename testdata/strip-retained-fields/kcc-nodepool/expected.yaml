# The rule is dormant, so the count is only named.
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
    autoscaling: {minNodeCount: 1, maxNodeCount: 3}
results:
- message: left spec.nodeCount of ContainerNodePool infra/batch, owned by GKE's autoscaler (enable=node-pool-count ends this warning). To end the fight, set enable=node-pool-count to strip spec.nodeCount.
  severity: warning
  resourceRef:
    apiVersion: container.cnrm.cloud.google.com/v1beta1
    kind: ContainerNodePool
    name: batch
    namespace: infra
  field:
    path: spec.nodeCount
  tags:
    code: fields-at-stake
- message: checked 1 object, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
