# The autoscaler needs both bounds.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: MachineDeployment
  metadata:
    name: workers
    namespace: fleet
    annotations:
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
  spec:
    clusterName: main
    replicas: 3
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: cluster-api-replicas
results:
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
