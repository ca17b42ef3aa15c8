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
      name: policy
      annotations:
        cert-manager.io/inject-ca-from: shop/policy
    webhooks:
    - name: policy.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig:
        caBundle: d2VzdC1jYQ==
        service:
          name: policy
          namespace: shop
