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
results:
- message: "kept webhooks[0].clientConfig.caBundle. cert-manager injects nothing from Secret x/ca until it gets cert-manager.io/allow-direct-injection: \"true\"."
  severity: warning
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    name: hook
  field:
    path: webhooks[0].clientConfig.caBundle
  tags:
    code: kept-without-owner
- message: checked 2 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
