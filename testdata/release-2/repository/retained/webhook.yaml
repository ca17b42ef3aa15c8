apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: istio-validator
  labels: {istio.io/rev: default}
  annotations:
    krm-truce/retained: |-
      webhooks[?@.name=='validation.istio.io'].clientConfig.caBundle
      webhooks[?@.name=='validation.istio.io'].failurePolicy
webhooks:
- name: validation.istio.io
  failurePolicy: Fail
  clientConfig:
    service: {name: istiod, namespace: istio-system}
    caBundle: ZWFzdC1jYQ==
