apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: store
  namespace: flux-system
  annotations:
    krm-truce/ignore-rules: 427aafcba4,5afe9e3993
spec:
  path: ./deployed
  ignore:
  - target:
      group: admissionregistration\.k8s\.io
      kind: ValidatingWebhookConfiguration
      name: store-validator
    paths:
    - /webhooks/0/clientConfig/caBundle
    - /webhooks/0/failurePolicy
  - target:
      group: apps
      kind: Deployment
      name: web
      namespace: store
    paths:
    - /spec/replicas
