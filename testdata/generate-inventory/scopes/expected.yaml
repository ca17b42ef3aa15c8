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
- apiVersion: kpt.dev/v1alpha1
  kind: ResourceGroup
  metadata:
    name: my-shop
    namespace: default
    labels:
      cli-utils.sigs.k8s.io/inventory-id: b4dec29d8b69e0b593345c5624c359e74310078f
    annotations:
      krm-truce/package: My_Shop
      config.kubernetes.io/local-config: "true"
      config.kubernetes.io/path: resourcegroup.yaml
      internal.config.kubernetes.io/path: resourcegroup.yaml
  spec:
    resources:
    - group: apiextensions.k8s.io
      kind: CustomResourceDefinition
      namespace: ""
      name: zones.example.com
    - group: cert-manager.io
      kind: ClusterIssuer
      namespace: ""
      name: ca
    - group: example.com
      kind: Mystery
      namespace: default
      name: m
    - group: example.com
      kind: Zone
      namespace: ""
      name: a
    - group: storage.cnrm.cloud.google.com
      kind: StorageBucket
      namespace: default
      name: b
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    clusterScoped: "ClusterIssuer"
results:
- message: guessed a namespaced scope for Mystery.example.com; list cluster-scoped kinds in clusterScoped.
  severity: warning
  tags:
    code: guessed-scope
- message: guessed the namespace "default" for Mystery m, StorageBucket b; set defaultNamespace to the one that the applier uses.
  severity: warning
  tags:
    code: guessed-namespace
- message: Inventory default/my-shop covers 5 objects.
  severity: info
  tags:
    code: inventory-covers
- message: created this inventory. No other package of a cluster may have its name and namespace.
  severity: info
  resourceRef:
    apiVersion: kpt.dev/v1alpha1
    kind: ResourceGroup
    name: my-shop
    namespace: default
  file:
    path: resourcegroup.yaml
  tags:
    code: inventory-created
