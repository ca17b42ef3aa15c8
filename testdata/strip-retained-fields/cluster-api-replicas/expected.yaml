# The count goes.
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
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "9"
  spec:
    clusterName: main
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: cluster-api-replicas
results:
- message: "removed spec.replicas, owned by the cluster autoscaler (rule cluster-api-replicas); without the field, the next apply may reset the number of machines (a MachineDeployment keeps it from Cluster API 1.4 on). If the object is running, hand it over with: kubectl get machinedeployment.cluster.x-k8s.io -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    name: workers
    namespace: fleet
  field:
    path: spec.replicas
  tags:
    code: hand-over-first
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
