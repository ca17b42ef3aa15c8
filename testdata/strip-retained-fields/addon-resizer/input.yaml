# Only the named container's resources go.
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
            command: [/pod_nanny, --deployment=metrics, --container=main]
            resources:
              requests: {cpu: 50m}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: addon-resizer
