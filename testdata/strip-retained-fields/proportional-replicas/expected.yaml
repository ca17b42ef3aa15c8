# The count of the target goes.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: coredns
    namespace: kube-system
  spec:
    template:
      spec:
        containers:
          - name: main
            image: registry.example/app:1.0
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: dns-autoscaler
    namespace: kube-system
  spec:
    replicas: 1
    template:
      spec:
        containers:
          - name: autoscaler
            image: registry.example/cluster-proportional-autoscaler:v1
            command: [/cluster-proportional-autoscaler, --namespace=kube-system, --target=Deployment/coredns]
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: proportional-replicas
results:
- message: "removed spec.replicas, owned by cluster-proportional-autoscaler in Deployment kube-system/dns-autoscaler (rule proportional-replicas); without the field, the next apply drops the workload to one pod. If the object is running, hand it over with: kubectl get deployment.apps -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: apps/v1
    kind: Deployment
    name: coredns
    namespace: kube-system
  field:
    path: spec.replicas
  tags:
    code: hand-over-first
- message: checked 2 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
