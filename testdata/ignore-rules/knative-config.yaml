apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: config.webhook.eventing.knative.dev
webhooks:
- name: config.webhook.eventing.knative.dev
  clientConfig:
    service: {name: eventing-webhook, namespace: knative-eventing}
  namespaceSelector:
    matchLabels: {app.kubernetes.io/name: knative-eventing}
