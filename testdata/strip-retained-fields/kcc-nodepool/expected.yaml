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
- message: left spec.nodeCount of ContainerNodePool infra/batch, owned by GKE's autoscaler (rule node-pool-count). Set enable=node-pool-count to strip spec.nodeCount. A new pool needs spec.initialNodeCount in its place, which can only be set at creation. End this warning with enable=node-pool-count or silence=fields-at-stake.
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
- message: checked 1 object for the owners that a package shows, and found 1 with an owned field that stays. "truce owners" finds others in the cluster.
  severity: info
  tags:
    code: stripped
