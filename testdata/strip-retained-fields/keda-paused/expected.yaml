# Nothing would scale the workload back, so its count stays.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: x
  spec:
    replicas: 6
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: web
    namespace: x
    annotations:
      autoscaling.keda.sh/paused: "true"
  spec:
    scaleTargetRef:
      name: web
results:
- message: checked 2 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
