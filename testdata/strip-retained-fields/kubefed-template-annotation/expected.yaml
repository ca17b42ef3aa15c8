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
results:
- message: kept spec.template.webhooks[0].clientConfig.caBundle. KubeFed drops a template's annotations, so add the one that calls for an owner through an override.
  severity: warning
  resourceRef:
    apiVersion: types.kubefed.io/v1beta1
    kind: FederatedValidatingWebhookConfiguration
    name: hook
  field:
    path: spec.template.webhooks[0].clientConfig.caBundle
  tags:
    code: kept-without-owner
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
