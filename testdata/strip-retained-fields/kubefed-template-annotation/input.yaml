# KubeFed drops a template's annotations, so the bundle stays.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: types.kubefed.io/v1beta1
  kind: FederatedValidatingWebhookConfiguration
  metadata:
    name: hook
  spec:
    placement:
      clusters:
        - name: east
    template:
      metadata:
        annotations:
          cert-manager.io/inject-ca-from: certs/hook
      webhooks:
        - name: a.example.com
          clientConfig:
            caBundle: cmVhbC1jYQ==
            url: https://a.example.com
