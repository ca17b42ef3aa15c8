apiVersion: fn.kpt.dev/v1alpha1
kind: LiveSnapshot
metadata:
  name: live-east
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  cluster: east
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
        caBundle: ZWFzdC1jYQ==
        service:
          name: entries
          namespace: ledger
      name: entries.example.com
      sideEffects: None
