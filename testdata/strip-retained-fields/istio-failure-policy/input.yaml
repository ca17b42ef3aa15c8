# The policy stays, and is named as a field to ignore.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: mesh
    namespace: argocd
  spec:
    ignoreDifferences:
      - group: admissionregistration.k8s.io
        kind: ValidatingWebhookConfiguration
        jqPathExpressions: ['.webhooks[]?.failurePolicy']
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: istiod-default-validator
    labels: {app: istiod, istio.io/rev: default}
  webhooks:
    - name: validation.istio.io
      clientConfig:
        service: {name: istiod, namespace: istio-system, path: /validate}
      failurePolicy: Ignore
      sideEffects: None
      admissionReviewVersions: [v1]
