apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: store-validator
  labels: {istio.io/rev: default}
webhooks:
- name: validation.istio.io
  failurePolicy: Ignore
  clientConfig:
    service: {name: istiod, namespace: istio-system}
    caBundle: Y2E=
