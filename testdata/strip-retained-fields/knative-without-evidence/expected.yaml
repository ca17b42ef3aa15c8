# The webhook is not named like its configuration, and the CRD does not convert.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata:
    name: webhook.serving.knative.dev
  webhooks:
    - name: other.serving.knative.dev
      clientConfig:
        service: {name: webhook, namespace: knative-serving, path: /defaulting}
        caBundle: Y2E=
      namespaceSelector:
        matchLabels: {serving: enabled}
      reinvocationPolicy: IfNeeded
      rules:
        - {apiGroups: [serving.knative.dev], apiVersions: [v1], operations: [CREATE], resources: [services]}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: routes.serving.knative.dev
  spec:
    group: serving.knative.dev
    conversion:
      strategy: None
      webhook:
        clientConfig:
          service: {name: webhook, namespace: knative-serving, path: /resource-conversion}
          caBundle: Y2E=
- apiVersion: v1
  kind: Secret
  metadata:
    name: webhook-certs
    namespace: knative-serving
  data:
    ca-cert.pem: Y2E=
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: knative
results:
- message: checked 3 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
