# The cli-utils format, with stamped members.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: kpt.dev/v1
  kind: Kptfile
  metadata:
    name: shop
    annotations:
      config.kubernetes.io/local-config: "true"
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: system:reader
    namespace: shop
    annotations:
      config.k8s.io/owning-inventory: 598fa13a24daaaf28c495282da7f894d846a42a7
- apiVersion: v1
  kind: Namespace
  metadata:
    name: shop
    annotations:
      config.k8s.io/owning-inventory: 598fa13a24daaaf28c495282da7f894d846a42a7
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: shop
    namespace: shop
    labels:
      cli-utils.sigs.k8s.io/inventory-id: 598fa13a24daaaf28c495282da7f894d846a42a7
    annotations:
      krm-truce/package: shop
      config.kubernetes.io/path: inventory-template.yaml
      internal.config.kubernetes.io/path: inventory-template.yaml
  data:
    _shop__Namespace: ""
    shop_system__reader_rbac.authorization.k8s.io_Role: ""
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    format: "ConfigMap"
    stampOwner: "true"
results:
- message: kpt and Config Sync refuse a package with a ConfigMap inventory; it is for other cli-utils appliers.
  severity: warning
  resourceRef:
    apiVersion: v1
    kind: ConfigMap
    name: shop
    namespace: shop
  file:
    path: inventory-template.yaml
  tags:
    code: configmap-inventory
- message: Inventory shop/shop covers 2 objects.
  severity: info
  tags:
    code: inventory-covers
- message: created this inventory. No other package of a cluster may have its name and namespace.
  severity: info
  resourceRef:
    apiVersion: v1
    kind: ConfigMap
    name: shop
    namespace: shop
  file:
    path: inventory-template.yaml
  tags:
    code: inventory-created
