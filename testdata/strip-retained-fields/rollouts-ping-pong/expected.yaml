# The hash stays, since a selector is applied as a whole.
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
        pingPong: {pingService: ping, pongService: pong}
- apiVersion: v1
  kind: Service
  metadata:
    name: ping
    namespace: shop
  spec:
    selector: {app: web, rollouts-pod-template-hash: 5d8f7c}
    ports: [{port: 80}]
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: rollouts-ping-pong
results:
- message: checked 2 objects, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: left spec.selector.rollouts-pod-template-hash of Service shop/ping, owned by Rollout shop/web (rule rollouts-ping-pong). To end the fight, run "truce ignore-rules" for spec.selector.rollouts-pod-template-hash, which the manifest needs.
  severity: info
  resourceRef:
    apiVersion: v1
    kind: Service
    name: ping
    namespace: shop
  field:
    path: spec.selector.rollouts-pod-template-hash
  tags:
    code: fields-left
