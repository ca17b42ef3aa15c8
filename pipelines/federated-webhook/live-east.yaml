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
      name: policy
      annotations:
        cert-manager.io/inject-ca-from: shop/policy
    webhooks:
    - name: policy.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig:
        caBundle: ZWFzdC1jYQ==
        service:
          name: policy
          namespace: shop
