# The uid is evidence for rules that run after its own removal is planned.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: web
    namespace: shop
    uid: 1b2c
    resourceVersion: "7"
  spec:
    clusterIP: 10.0.0.7
    clusterIPs: [10.0.0.7]
    ports: [{port: 80, nodePort: 30080}]
  status: {}
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: web
    namespace: shop
    uid: 3d4e
  secrets:
  - name: web-token-x7k2p
  imagePullSecrets:
  - name: web-dockercfg-b5n4q
  - name: registry
