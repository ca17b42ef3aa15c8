# The Secret does not allow injection, so the bundle stays.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Secret
  metadata: {name: ca, namespace: x}
  data: {ca.crt: cmVhbC1jYQ==}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: hook
    annotations:
      cert-manager.io/inject-ca-from-secret: x/ca
  webhooks:
    - name: a.example.com
      clientConfig:
        url: https://a.example.com
        caBundle: cmVhbC1jYQ==
