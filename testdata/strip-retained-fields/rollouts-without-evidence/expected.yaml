# The Rollout is in another namespace.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: cart-canary
    namespace: shop
  spec:
    selector: {app: cart}
- apiVersion: networking.istio.io/v1
  kind: VirtualService
  metadata:
    name: cart
    namespace: shop
  spec:
    http:
      - name: main
        route:
          - {destination: {host: cart, subset: stable}, weight: 100}
          - {destination: {host: cart, subset: canary}, weight: 0}
- apiVersion: networking.istio.io/v1
  kind: DestinationRule
  metadata:
    name: cart
    namespace: shop
  spec:
    subsets:
      - {name: stable, labels: {app: cart}}
      - {name: canary, labels: {app: cart}}
- apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata:
    name: cart-rollout
    namespace: staging
  spec:
    strategy:
      canary:
        canaryService: cart-canary
        trafficRouting:
          istio:
            virtualService: {name: cart}
            destinationRule: {name: cart, stableSubsetName: stable, canarySubsetName: canary}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: rollouts
results:
- message: checked 4 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
