apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: search-queries
  annotations:
    cert-manager.io/inject-ca-from: search/queries
    krm-truce/retained: webhooks[?@.name=='queries.example.com'].clientConfig.caBundle
webhooks:
  - name: queries.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {name: indexer, namespace: search}
      caBundle: bm9ydGgtY2E=
