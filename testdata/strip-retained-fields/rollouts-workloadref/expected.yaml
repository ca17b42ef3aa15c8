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
results:
- message: left spec.replicas of Deployment shop/cart, owned by Rollout shop/cart (enable=rollouts ends this warning). To end the fight, run "truce ignore-rules" for spec.replicas, which the manifest needs.
  severity: warning
  resourceRef:
    apiVersion: apps/v1
    kind: Deployment
    name: cart
    namespace: shop
  field:
    path: spec.replicas
  tags:
    code: fields-at-stake
- message: "removed spec.replicas, owned by HorizontalPodAutoscaler shop/cart (rule autoscaled-replicas); without the field, the next apply drops the workload to one pod. If the object is running, hand it over with: kubectl get rollout.argoproj.io -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    name: cart
    namespace: shop
  field:
    path: spec.replicas
  tags:
    code: hand-over-first
- message: checked 3 objects, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
