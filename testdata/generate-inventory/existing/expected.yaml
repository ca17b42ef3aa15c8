# The identity is kept, and members that leave are named.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: kpt.dev/v1
  kind: Kptfile
  metadata:
    name: shop
    annotations:
      config.kubernetes.io/local-config: "true"
- apiVersion: kpt.dev/v1alpha1
  kind: ResourceGroup
  metadata:
    name: inventory-1
    namespace: shop
    labels:
      cli-utils.sigs.k8s.io/inventory-id: abc-1
    annotations:
      internal.config.kubernetes.io/path: inventory.yaml
      krm-truce/package: shop
      config.kubernetes.io/local-config: "true"
  spec:
    resources:
      - group: ""
        kind: ConfigMap
        namespace: shop
        name: a
      - {group: "", kind: ConfigMap, namespace: shop, name: b} # stays
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: b
    namespace: shop
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: a
    namespace: shop
results:
- message: "no longer in the package: PersistentVolumeClaim shop/data. The next apply prunes what is not protected, and \"truce plan\" says whether data goes too."
  severity: warning
  resourceRef:
    apiVersion: kpt.dev/v1alpha1
    kind: ResourceGroup
    name: inventory-1
    namespace: shop
  file:
    path: inventory.yaml
  tags:
    code: prunes-data
- message: Inventory shop/inventory-1 covers 2 objects.
  severity: info
  tags:
    code: inventory-covers
- message: "no longer in the package: ConfigMap shop/gone. The next apply prunes what is not protected."
  severity: info
  resourceRef:
    apiVersion: kpt.dev/v1alpha1
    kind: ResourceGroup
    name: inventory-1
    namespace: shop
  file:
    path: inventory.yaml
  tags:
    code: prunes
