# The uid is evidence for rules that run after its own removal is planned.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: web
    namespace: shop
  spec:
    ports: [{port: 80, nodePort: 30080}]
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: web
    namespace: shop
  imagePullSecrets:
  - name: registry
results:
- message: checked 2 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: removed status, metadata.resourceVersion, metadata.uid, owned by the API server and its controllers (rule server-metadata).
  severity: info
  resourceRef:
    apiVersion: v1
    kind: Service
    name: web
    namespace: shop
  field:
    path: status
  tags:
    code: removed
- message: removed spec.clusterIP, spec.clusterIPs, owned by the API server's IP allocator (rule cluster-ip).
  severity: info
  resourceRef:
    apiVersion: v1
    kind: Service
    name: web
    namespace: shop
  field:
    path: spec.clusterIP
  tags:
    code: removed
- message: removed metadata.uid, owned by the API server and its controllers (rule server-metadata).
  severity: info
  resourceRef:
    apiVersion: v1
    kind: ServiceAccount
    name: web
    namespace: shop
  field:
    path: metadata.uid
  tags:
    code: removed
- message: removed secrets[0], imagePullSecrets[0], owned by the token controller (rule service-account-tokens).
  severity: info
  resourceRef:
    apiVersion: v1
    kind: ServiceAccount
    name: web
    namespace: shop
  field:
    path: secrets[0]
  tags:
    code: removed
