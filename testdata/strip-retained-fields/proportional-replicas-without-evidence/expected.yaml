# The autoscaler works in another namespace.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: coredns
    namespace: kube-system
  spec:
    replicas: 2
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
            command: [/cluster-proportional-autoscaler, --namespace=dns, --target=Deployment/coredns]
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: proportional-replicas
results:
- message: checked 2 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
