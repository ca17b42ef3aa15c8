# The selector stays, since it narrows the webhook until Knative starts.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata:
    name: sinkbindings.webhook.sources.knative.dev
  webhooks:
  - name: sinkbindings.webhook.sources.knative.dev
    objectSelector:
      matchLabels: {team: shop}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: knative-bindings
results:
- message: checked 1 object, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: left webhooks[].objectSelector of MutatingWebhookConfiguration sinkbindings.webhook.sources.knative.dev, owned by Knative's webhook (rule knative-bindings). To end the fight, run "truce ignore-rules" for webhooks[].objectSelector, which the manifest needs.
  severity: info
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    name: sinkbindings.webhook.sources.knative.dev
  field:
    path: webhooks[0].objectSelector
  tags:
    code: fields-left
