# What Knative fills in goes; the selector and the empty Secret stay.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata:
    name: webhook.serving.knative.dev
  webhooks:
    - name: webhook.serving.knative.dev
      clientConfig:
        service: {name: webhook, namespace: knative-serving}
      namespaceSelector:
        matchLabels: {serving: enabled}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: routes.serving.knative.dev
  spec:
    group: serving.knative.dev
    conversion:
      strategy: Webhook
      webhook:
        clientConfig:
          service: {name: webhook, namespace: knative-serving}
- apiVersion: v1
  kind: Secret
  metadata:
    name: webhook-certs
    namespace: knative-serving
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: knative
results:
- message: "removed webhooks[0].rules, webhooks[0].clientConfig.caBundle, webhooks[0].clientConfig.service.path, webhooks[0].reinvocationPolicy of MutatingWebhookConfiguration webhook.serving.knative.dev, spec.conversion.webhook.clientConfig.caBundle, spec.conversion.webhook.clientConfig.service.path of CustomResourceDefinition routes.serving.knative.dev, data of Secret knative-serving/webhook-certs, owned by Knative's webhook (rule knative); without the field, the next apply erases what Knative has filled in. If the object is running, hand it over with: kubectl get mutatingwebhookconfiguration.admissionregistration.k8s.io,customresourcedefinition.apiextensions.k8s.io,secret -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    name: webhook.serving.knative.dev
  field:
    path: webhooks[0].rules
  tags:
    code: hand-over-first
- message: checked 3 objects, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: left webhooks[].namespaceSelector of MutatingWebhookConfiguration webhook.serving.knative.dev, owned by Knative's webhook (rule knative). To end the fight, run "truce ignore-rules" for webhooks[].namespaceSelector, which the manifest needs.
  severity: info
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    name: webhook.serving.knative.dev
  field:
    path: webhooks[0].namespaceSelector
  tags:
    code: fields-left
