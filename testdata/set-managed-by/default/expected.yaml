# Only top-level metadata of deployable objects and inventories is labelled.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: kpt.dev/v1
  kind: Kptfile
  metadata:
    name: shop
    annotations:
      config.kubernetes.io/local-config: "true"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
    labels:
      app: web
      app.kubernetes.io/managed-by: kpt
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
          - name: web
            image: example.com/web:1.4 # kpt-set: ${image}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: helm
    labels:
      app.kubernetes.io/managed-by: Helm
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: local
    annotations:
      config.kubernetes.io/local-config: "true"
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: skipped
    annotations:
      krm-truce/skip: set-managed-by
- apiVersion: kpt.dev/v1alpha1
  kind: ResourceGroup
  metadata:
    name: inventory-1
    namespace: shop
    labels:
      cli-utils.sigs.k8s.io/inventory-id: abc-1
      app.kubernetes.io/managed-by: kpt
    annotations:
      config.kubernetes.io/local-config: "true"
- kind: Nameless
results:
- message: already managed by "Helm", which is kept; set overwrite to replace it, or exclude the object.
  severity: warning
  resourceRef:
    apiVersion: v1
    kind: ConfigMap
    name: helm
  field:
    path: metadata.labels['app.kubernetes.io/managed-by']
  tags:
    code: other-manager
- message: "The label app.kubernetes.io/managed-by: kpt is on 2 objects."
  severity: info
  tags:
    code: labelled
- message: "an apply does not update an inventory's metadata. If this one is on the cluster, run: kubectl label resourcegroup.kpt.dev/inventory-1 --namespace=shop app.kubernetes.io/managed-by=kpt --overwrite"
  severity: info
  resourceRef:
    apiVersion: kpt.dev/v1alpha1
    kind: ResourceGroup
    name: inventory-1
    namespace: shop
  tags:
    code: update-live-inventory
