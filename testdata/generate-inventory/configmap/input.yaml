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
- apiVersion: v1
  kind: Namespace
  metadata:
    name: shop
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    format: "ConfigMap"
    stampOwner: "true"
