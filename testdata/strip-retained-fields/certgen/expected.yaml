# The bundle goes, and the policy stays.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: ingress-admission
  webhooks:
    - name: validate.ingress.example.com
      clientConfig:
        service: {name: admission, namespace: ingress}
      failurePolicy: Ignore
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: admission-patch
    namespace: ingress
  spec:
    template:
      spec:
        containers:
          - name: patch
            image: registry.example/kube-webhook-certgen:v1
            args: [patch, --webhook-name=ingress-admission, --patch-mutating=false, --patch-failure-policy=Fail]
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: certgen
results:
- message: "removed webhooks[0].clientConfig.caBundle, owned by Job ingress/admission-patch (rule certgen); without the field, the next apply erases the live CA (the Job writes it only once), and an extra CA in this bundle is lost for good. If the object is running, hand it over with: kubectl get validatingwebhookconfiguration.admissionregistration.k8s.io -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    name: ingress-admission
  field:
    path: webhooks[0].clientConfig.caBundle
  tags:
    code: hand-over-first
- message: checked 2 objects, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: left webhooks[].failurePolicy of ValidatingWebhookConfiguration ingress-admission, owned by Job ingress/admission-patch (rule certgen). To end the fight, run "truce ignore-rules" for webhooks[].failurePolicy, which the manifest needs.
  severity: info
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    name: ingress-admission
  field:
    path: webhooks[0].failurePolicy
  tags:
    code: fields-left
