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
    nodeCount: 2
    autoscaling: {minNodeCount: 1, maxNodeCount: 3}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: node-pool-count
