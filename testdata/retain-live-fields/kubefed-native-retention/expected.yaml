# KubeFed keeps these fields itself, so they get no patch.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: fn.kpt.dev/v1alpha1
  kind: LiveSnapshot
  metadata:
    name: live-east
    annotations:
      config.kubernetes.io/local-config: "true"
  spec:
    cluster: east
    objects:
    - apiVersion: v1
      kind: Service
      metadata: {name: web, namespace: x}
      spec:
        type: NodePort
        clusterIP: 10.0.0.7
        clusterIPs: [10.0.0.7]
        ports: [{name: http, port: 80, protocol: TCP, nodePort: 30080}]
    - apiVersion: v1
      kind: ServiceAccount
      metadata: {name: sa, namespace: x}
      secrets: [{name: sa-token-abcde}]
- apiVersion: types.kubefed.io/v1beta1
  kind: FederatedService
  metadata:
    name: web
    namespace: x
  spec:
    placement:
      clusters:
        - name: east
    template:
      spec:
        type: NodePort
        ports:
          - {name: http, port: 80, protocol: TCP}
- apiVersion: types.kubefed.io/v1beta1
  kind: FederatedServiceAccount
  metadata:
    name: sa
    namespace: x
  spec:
    placement:
      clusters:
        - name: east
    template: {}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: cluster-ip,node-port,service-account-tokens
results:
- message: "Retained: 0 live values in 0 objects. In no snapshot: 0 objects."
  severity: info
  tags:
    code: retained
