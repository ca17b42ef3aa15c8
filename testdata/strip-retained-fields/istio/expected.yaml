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
      failurePolicy: Fail
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: istio
results:
- message: "removed webhooks[0].clientConfig.caBundle of ValidatingWebhookConfiguration istio-validator, webhooks[0].clientConfig.caBundle of MutatingWebhookConfiguration istio-sidecar-injector, owned by istiod (rule istio); without the field, the next apply erases the live CA, and an extra CA in this bundle is lost for good. If the object is running, hand it over with: kubectl get validatingwebhookconfiguration.admissionregistration.k8s.io,mutatingwebhookconfiguration.admissionregistration.k8s.io -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    name: istio-validator
  field:
    path: webhooks[0].clientConfig.caBundle
  tags:
    code: hand-over-first
- message: checked 2 objects, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: left webhooks[].failurePolicy of ValidatingWebhookConfiguration istio-validator, owned by istiod (rule istio). To end the fight, run "truce ignore-rules" for webhooks[].failurePolicy, which the manifest needs.
  severity: info
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    name: istio-validator
  field:
    path: webhooks[0].failurePolicy
  tags:
    code: fields-left
