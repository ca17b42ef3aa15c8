# The override beats retainReplicas.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: types.kubefed.io/v1beta1
  kind: FederatedDeployment
  metadata:
    name: web
    namespace: x
  spec:
    placement:
      clusters:
        - name: east
    template:
      spec:
        replicas: 2
    overrides:
      - clusterName: east
        clusterOverrides:
          - path: /spec/replicas
            value: 5
    retainReplicas: true
- apiVersion: types.kubefed.io/v1beta1
  kind: FederatedHorizontalPodAutoscaler
  metadata:
    name: web
    namespace: x
  spec:
    placement:
      clusters:
        - name: east
    template:
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
        maxReplicas: 9
results:
- message: spec.retainReplicas has no effect in "east", where an override sets the same field and still wins. Remove that patch.
  severity: warning
  resourceRef:
    apiVersion: types.kubefed.io/v1beta1
    kind: FederatedDeployment
    name: web
    namespace: x
  field:
    path: spec.retainReplicas
  tags:
    code: override-beats-switch
- message: checked 2 objects, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: set spec.retainReplicas, so the applier keeps what HorizontalPodAutoscaler x/web owns, unless an override sets it.
  severity: info
  resourceRef:
    apiVersion: types.kubefed.io/v1beta1
    kind: FederatedDeployment
    name: web
    namespace: x
  field:
    path: spec.retainReplicas
  tags:
    code: switched-on
