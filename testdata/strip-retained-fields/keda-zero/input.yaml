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
