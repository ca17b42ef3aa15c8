# The weights stay, since the route needs them.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata:
    name: web
    namespace: shop
  spec:
    strategy:
      canary:
        stableService: web
        canaryService: web-next
        trafficRouting:
          plugins:
            argoproj-labs/gatewayAPI: {httpRoute: web, namespace: shop}
- apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata:
    name: web
    namespace: shop
  spec:
    rules:
    - backendRefs:
      - {name: web, port: 80, weight: 100}
      - {name: web-next, port: 80, weight: 0}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: rollouts-gateway-api
results:
- message: checked 2 objects, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: left spec.rules[].backendRefs[].weight of HTTPRoute shop/web, owned by Rollout shop/web (rule rollouts-gateway-api). To end the fight, run "truce ignore-rules" for spec.rules[].backendRefs[].weight, which the manifest needs.
  severity: info
  resourceRef:
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    name: web
    namespace: shop
  field:
    path: spec.rules[0].backendRefs[0].weight
  tags:
    code: fields-left
