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
- message: kept spec.replicas, owned by ScaledObject x/web (rule autoscaled-replicas). Without the 0 the workload would start. KEDA scales up from zero, so pause it with autoscaling.keda.sh/paused-replicas, or remove the count.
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
- message: checked 2 objects for the owners that a package shows, and found 1 with an owned field that stays. "truce owners" finds others in the cluster.
  severity: info
  tags:
    code: stripped
