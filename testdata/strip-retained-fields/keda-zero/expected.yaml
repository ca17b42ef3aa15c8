# Zero stays, but is no pause under KEDA.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: x
  spec:
    replicas: 0
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: web
    namespace: x
  spec:
    scaleTargetRef:
      name: web
    minReplicaCount: 0
results:
- message: kept spec.replicas, owned by ScaledObject x/web (rule autoscaled-replicas). KEDA scales up from zero, so pause it with autoscaling.keda.sh/paused-replicas, or remove the 0 to let the workload start.
  severity: warning
  resourceRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
    namespace: x
  field:
    path: spec.replicas
  tags:
    code: kept-although-owned
- message: checked 2 objects, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
