# All of these fields are needed, so enabling the rule strips none.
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
    namespace: shop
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
- message: checked 4 objects, and found 3 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: left spec.selector.rollouts-pod-template-hash of Service shop/cart-canary, spec.http[].route[].weight of VirtualService shop/cart, spec.subsets[].labels.rollouts-pod-template-hash of DestinationRule shop/cart, owned by Rollout shop/cart-rollout (rule rollouts). To end the fight, run "truce ignore-rules" for spec.selector.rollouts-pod-template-hash, spec.http[].route[].weight, spec.subsets[].labels.rollouts-pod-template-hash, which the manifest needs.
  severity: info
  resourceRef:
    apiVersion: v1
    kind: Service
    name: cart-canary
    namespace: shop
  field:
    path: spec.selector.rollouts-pod-template-hash
  tags:
    code: fields-left
