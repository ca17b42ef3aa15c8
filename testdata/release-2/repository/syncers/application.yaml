apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: store
  namespace: argocd
  annotations:
    krm-truce/ignore-rules: c1c5fa6241,d61696c575,eba34c1344
spec:
  source: {repoURL: "https://example.com/config.git", path: deployed}
  ignoreDifferences:
  - kind: ConfigMap
    jsonPointers: [/data/mine]
  - group: admissionregistration.k8s.io
    kind: ValidatingWebhookConfiguration
    name: store-validator
    jqPathExpressions:
    - '.webhooks[]? | select(.name == "validation.istio.io") | .clientConfig.caBundle'
    - '.webhooks[]? | select(.name == "validation.istio.io") | .failurePolicy'
  - group: apps
    kind: Deployment
    name: web
    namespace: store
    jsonPointers:
    - /spec/replicas
  syncPolicy:
    syncOptions:
    - RespectIgnoreDifferences=true
