# The Rollout names other Services.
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
    name: root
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
- message: checked 2 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
