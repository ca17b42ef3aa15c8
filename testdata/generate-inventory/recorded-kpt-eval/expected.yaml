# Recorded from kpt 1.0.0-beta.56, without the functionConfig.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: kpt.dev/v1
  kind: Kptfile
  metadata:
    name: shop
    annotations:
      config.kubernetes.io/local-config: "true"
      config.kubernetes.io/index: '0'
      config.kubernetes.io/path: 'Kptfile'
      internal.config.kubernetes.io/index: '0'
      internal.config.kubernetes.io/path: 'Kptfile'
      internal.config.kubernetes.io/seqindent: 'compact'
      internal.config.kubernetes.io/annotations-migration-resource-id: '0'
      internal.config.kubernetes.io/id: '1'
      config.k8s.io/id: '1'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web # the storefront
    annotations:
      config.kubernetes.io/index: '0'
      config.kubernetes.io/path: 'app.yaml'
      internal.config.kubernetes.io/index: '0'
      internal.config.kubernetes.io/path: 'app.yaml'
      internal.config.kubernetes.io/seqindent: 'wide'
      internal.config.kubernetes.io/annotations-migration-resource-id: '1'
      internal.config.kubernetes.io/id: '2'
      config.k8s.io/id: '2'
  spec:
    template:
      spec:
        containers:
        # main container
        - name: web # c-web
          image: "web:1.0"
- apiVersion: v1
  kind: Service
  metadata:
    name: web-svc
    annotations:
      config.kubernetes.io/index: '1'
      config.kubernetes.io/path: 'app.yaml'
      internal.config.kubernetes.io/index: '1'
      internal.config.kubernetes.io/path: 'app.yaml'
      internal.config.kubernetes.io/seqindent: 'compact'
      internal.config.kubernetes.io/annotations-migration-resource-id: '2'
      internal.config.kubernetes.io/id: '3'
      config.k8s.io/id: '3'
- apiVersion: kpt.dev/v1
  kind: Kptfile
  metadata:
    name: db
    annotations:
      config.kubernetes.io/local-config: "true"
      config.kubernetes.io/index: '0'
      config.kubernetes.io/path: 'db/Kptfile'
      internal.config.kubernetes.io/index: '0'
      internal.config.kubernetes.io/path: 'db/Kptfile'
      internal.config.kubernetes.io/seqindent: 'compact'
      internal.config.kubernetes.io/annotations-migration-resource-id: '3'
      internal.config.kubernetes.io/id: '4'
      config.k8s.io/id: '4'
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: db-settings
    annotations:
      config.kubernetes.io/index: '0'
      config.kubernetes.io/path: 'db/app.yaml'
      internal.config.kubernetes.io/index: '0'
      internal.config.kubernetes.io/path: 'db/app.yaml'
      internal.config.kubernetes.io/seqindent: 'compact'
      internal.config.kubernetes.io/annotations-migration-resource-id: '4'
      internal.config.kubernetes.io/id: '5'
      config.k8s.io/id: '5'
  data:
    tls: "on"
- apiVersion: example.com/v1
  kind: Demo
  metadata:
    name: cfg
    annotations:
      config.kubernetes.io/local-config: "true"
      config.kubernetes.io/index: '0'
      config.kubernetes.io/path: 'fn-config.yaml'
      internal.config.kubernetes.io/index: '0'
      internal.config.kubernetes.io/path: 'fn-config.yaml'
      internal.config.kubernetes.io/seqindent: 'compact'
      internal.config.kubernetes.io/annotations-migration-resource-id: '5'
      internal.config.kubernetes.io/id: '6'
      config.k8s.io/id: '6'
  spec:
    team: shop # owner
- apiVersion: kpt.dev/v1alpha1
  kind: ResourceGroup
  metadata:
    name: shop
    namespace: default
    labels:
      cli-utils.sigs.k8s.io/inventory-id: 197bdbf755e9c304d59ded23154d143b6b1eedea
    annotations:
      krm-truce/package: shop
      config.kubernetes.io/local-config: "true"
      config.kubernetes.io/path: resourcegroup.yaml
      internal.config.kubernetes.io/path: resourcegroup.yaml
  spec:
    resources:
    - group: ""
      kind: ConfigMap
      namespace: default
      name: db-settings
    - group: ""
      kind: Service
      namespace: default
      name: web-svc
    - group: apps
      kind: Deployment
      namespace: default
      name: web
results:
- message: guessed the namespace "default" for ConfigMap db-settings, Deployment web, Service web-svc; set defaultNamespace to the one that the applier uses.
  severity: warning
  tags:
    code: guessed-namespace
- message: Inventory default/shop covers 3 objects.
  severity: info
  tags:
    code: inventory-covers
- message: created this inventory. No other package of a cluster may have its name and namespace.
  severity: info
  resourceRef:
    apiVersion: kpt.dev/v1alpha1
    kind: ResourceGroup
    name: shop
    namespace: default
  file:
    path: resourcegroup.yaml
  tags:
    code: inventory-created
