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
results:
- message: "removed spec.template.spec.containers[0].resources, owned by addon-resizer in Deployment kube-system/metrics (rule addon-resizer); without the field, the next apply restarts the pods without requests and limits. If the object is running, hand it over with: kubectl get deployment.apps -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: apps/v1
    kind: Deployment
    name: metrics
    namespace: kube-system
  field:
    path: spec.template.spec.containers[0].resources
  tags:
    code: hand-over-first
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
