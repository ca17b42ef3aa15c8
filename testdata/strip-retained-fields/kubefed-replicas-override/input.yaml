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
