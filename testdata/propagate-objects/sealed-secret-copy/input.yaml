# A copy could not be unsealed.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: team
- apiVersion: hnc.x-k8s.io/v1alpha2
  kind: SubnamespaceAnchor
  metadata:
    name: preview
    namespace: team
    annotations:
      config.kubernetes.io/local-config: "true"
- apiVersion: bitnami.com/v1alpha1
  kind: SealedSecret
  metadata:
    name: pull-token
    namespace: team
  spec:
    encryptedData:
      token: QWdCZmFrZWNpcGhlcnRleHQ=
    template:
      metadata:
        name: pull-token
        namespace: team
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    types: SealedSecret
