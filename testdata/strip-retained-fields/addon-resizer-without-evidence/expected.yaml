# The resizer looks after another Deployment.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: metrics
    namespace: kube-system
  spec:
    template:
      spec:
        containers:
          - name: main
            image: registry.example/app:1.0
            resources:
              requests: {cpu: 50m}
          - name: nanny
            image: registry.example/addon-resizer:1.8
            command: [/pod_nanny, --deployment=logs, --container=main]
            resources:
              requests: {cpu: 50m}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: addon-resizer
results:
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
