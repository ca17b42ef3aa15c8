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
- message: left webhooks[].failurePolicy of ValidatingWebhookConfiguration istiod-default-validator, owned by istiod (rule istio). Run "truce ignore-rules" to have the syncer ignore webhooks[].failurePolicy, which the manifest needs. Without it the policy is Fail, which blocks Istio objects until istiod is up. End this warning with enable=istio or silence=fields-at-stake.
  severity: warning
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    name: istiod-default-validator
  field:
    path: webhooks[0].failurePolicy
  tags:
    code: fields-at-stake
- message: checked 2 objects for the owners that a package shows, and found 1 with an owned field that stays. "truce owners" finds others in the cluster.
  severity: info
  tags:
    code: stripped
