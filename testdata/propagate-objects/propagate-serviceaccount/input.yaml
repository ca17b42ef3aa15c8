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
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    types: ServiceAccount
