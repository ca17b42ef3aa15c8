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
- apiVersion: v1
  kind: Namespace
  metadata:
    name: preview
    labels:
      krm-truce/inherited-from: team
    annotations:
      hnc.x-k8s.io/subnamespace-of: team
      config.kubernetes.io/path: propagated/preview/namespace.yaml
      internal.config.kubernetes.io/path: propagated/preview/namespace.yaml
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    types: SealedSecret
results:
- message: not propagated, because it can be unsealed only in its own namespace. Seal it with --scope cluster-wide.
  severity: warning
  resourceRef:
    apiVersion: bitnami.com/v1alpha1
    kind: SealedSecret
    name: pull-token
    namespace: team
  tags:
    code: sealed-to-namespace
- message: The tree has 1 descendant namespace and 0 copies.
  severity: info
  tags:
    code: propagated
