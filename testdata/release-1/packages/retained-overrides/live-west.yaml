apiVersion: fn.kpt.dev/v1alpha1
kind: LiveSnapshot
metadata:
  name: live-west
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  cluster: west
  objects:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      annotations:
        cert-manager.io/inject-ca-from: ledger/entries
      name: ledger-entries
    webhooks:
    - admissionReviewVersions:
      - v1
      clientConfig:
        caBundle: d2VzdC1jYQ==
        service:
          name: entries
          namespace: ledger
      name: entries.example.com
      sideEffects: None
