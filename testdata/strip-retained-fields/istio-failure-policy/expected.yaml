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
results:
- message: left webhooks[].failurePolicy of ValidatingWebhookConfiguration istiod-default-validator, owned by istiod (enable=istio ends this warning). To end the fight, run "truce ignore-rules" for webhooks[].failurePolicy, which the manifest needs.
  severity: warning
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    name: istiod-default-validator
  field:
    path: webhooks[0].failurePolicy
  tags:
    code: fields-at-stake
- message: checked 2 objects, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
