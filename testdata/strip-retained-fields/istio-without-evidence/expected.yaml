# No revision label, so nothing shows that istiod writes here.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: istio-validator
    labels: {app: istiod}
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
    labels: {app: istiod}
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
results:
- message: checked 2 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
