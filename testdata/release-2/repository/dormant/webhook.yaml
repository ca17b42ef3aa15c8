apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: mesh-validator
  labels: {istio.io/rev: default}
webhooks:
- name: validation.istio.io
  failurePolicy: Ignore
  clientConfig:
    service: {name: istiod, namespace: istio-system}
