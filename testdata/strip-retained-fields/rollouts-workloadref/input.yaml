# The Rollout's count goes; the Deployment's is named as a field to ignore.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: cart
    namespace: shop
  spec:
    replicas: 4
    selector:
      matchLabels: {app: cart}
    template:
      metadata:
        labels: {app: cart}
      spec:
        containers:
          - name: main
            image: registry.example/cart:1.0
- apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata:
    name: cart
    namespace: shop
  spec:
    replicas: 4
    workloadRef: {apiVersion: apps/v1, kind: Deployment, name: cart, scaleDown: progressively}
    strategy:
      canary: {steps: [{setWeight: 10}]}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: cart
    namespace: shop
  spec:
    scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: cart}
    minReplicas: 2
    maxReplicas: 9
