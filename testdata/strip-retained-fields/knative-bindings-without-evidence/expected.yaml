# Knative leaves this webhook's objectSelector alone.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata:
    name: webhook.eventing.knative.dev
  webhooks:
  - name: webhook.eventing.knative.dev
    objectSelector:
      matchLabels: {team: shop}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: knative-bindings
results:
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
