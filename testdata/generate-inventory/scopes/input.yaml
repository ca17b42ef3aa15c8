# Scope comes from CRDs, Config Connector and the setting; the rest is one warning.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: kpt.dev/v1
  kind: Kptfile
  metadata:
    name: My_Shop
    annotations:
      config.kubernetes.io/local-config: "true"
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: zones.example.com
  spec: {group: example.com, scope: Cluster, names: {kind: Zone}}
- apiVersion: example.com/v1
  kind: Zone
  metadata:
    name: a
- apiVersion: cert-manager.io/v1
  kind: ClusterIssuer
  metadata:
    name: ca
- apiVersion: example.com/v1
  kind: Mystery
  metadata:
    name: m
- apiVersion: storage.cnrm.cloud.google.com/v1beta1
  kind: StorageBucket
  metadata:
    name: b
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    clusterScoped: "ClusterIssuer"
