apiVersion: v1
kind: List
items:
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    annotations:
      cert-manager.io/inject-ca-from: ledger/entries
    name: ledger-entries
    resourceVersion: "4300"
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
