# The bundles go, and the policy stays.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: istio-validator
    labels: {istio.io/rev: default}
  webhooks:
    - name: validation.istio.io
      clientConfig:
        service: {name: istiod, namespace: istio-system}
        caBundle: Y2E=
      failurePolicy: Ignore
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata:
    name: istio-sidecar-injector
    labels: {istio.io/rev: default}
  webhooks:
    - name: namespace.sidecar-injector.istio.io
      clientConfig:
        service: {name: istiod, namespace: istio-system}
        caBundle: Y2E=
      failurePolicy: Fail
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: istio
