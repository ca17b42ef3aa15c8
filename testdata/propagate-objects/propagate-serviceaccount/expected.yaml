# The copy has neither the token nor Argo CD's tracking id.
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
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: builder
    namespace: team
    annotations:
      argocd.argoproj.io/tracking-id: org:/ServiceAccount:team/builder
  secrets:
    - name: builder-token
- apiVersion: v1
  kind: Secret
  type: kubernetes.io/service-account-token
  metadata:
    name: builder-token
    namespace: team
    annotations:
      kubernetes.io/service-account.name: builder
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
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: builder
    namespace: preview
    labels:
      krm-truce/inherited-from: team
    annotations:
      config.kubernetes.io/path: propagated/preview/serviceaccount_builder.yaml
      internal.config.kubernetes.io/path: propagated/preview/serviceaccount_builder.yaml
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    types: ServiceAccount
results:
- message: The tree has 1 descendant namespace and 1 copy.
  severity: info
  tags:
    code: propagated
