apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: store
  namespace: store
  annotations:
    krm-truce/ignore-rules: 427aafcba4,5afe9e3993
spec:
  interval: 10m
  driftDetection:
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
    mode: warn
