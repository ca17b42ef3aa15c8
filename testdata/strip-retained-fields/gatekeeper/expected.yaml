# The bundle and the certificate go. The audit pod never rotates, which is no evidence against it.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: gatekeeper
    labels: {gatekeeper.sh/system: "yes"}
  webhooks:
    - name: validation.gatekeeper.sh
      clientConfig:
        service: {name: gatekeeper-webhook-service, namespace: gatekeeper-system}
- apiVersion: v1
  kind: Secret
  metadata:
    name: gatekeeper-webhook-server-cert
    namespace: gatekeeper-system
    labels: {gatekeeper.sh/system: "yes"}
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: gatekeeper-audit
    namespace: gatekeeper-system
    labels: {gatekeeper.sh/system: "yes"}
  spec:
    template:
      spec:
        containers:
          - name: manager
            image: openpolicyagent/gatekeeper:v3
            args: [--operation=audit, --disable-cert-rotation]
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: gatekeeper-controller-manager
    namespace: gatekeeper-system
    labels: {gatekeeper.sh/system: "yes"}
  spec:
    template:
      spec:
        containers:
          - name: manager
            image: openpolicyagent/gatekeeper:v3
            args: [--operation=webhook]
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: gatekeeper
results:
- message: "removed webhooks[0].clientConfig.caBundle of ValidatingWebhookConfiguration gatekeeper, data of Secret gatekeeper-system/gatekeeper-webhook-server-cert, owned by Gatekeeper's certificate rotator (rule gatekeeper); without the field, the next apply erases the live certificate. If the object is running, hand it over with: kubectl get validatingwebhookconfiguration.admissionregistration.k8s.io,secret -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    name: gatekeeper
  field:
    path: webhooks[0].clientConfig.caBundle
  tags:
    code: hand-over-first
- message: checked 4 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
