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
- message: "removed webhooks[0].clientConfig.caBundle, owned by Gatekeeper's certificate rotator (rule gatekeeper); this is a risk only if the object was applied before. The next apply erases the live certificate. To prevent that, after this edit and before that apply, pipe the stripped manifest into: kubectl apply set-last-applied --create-annotation -f -"
  severity: warning
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    name: gatekeeper
  field:
    path: webhooks[0].clientConfig.caBundle
  tags:
    code: hand-over-first
- message: "removed data, owned by Gatekeeper's certificate rotator (rule gatekeeper); this is a risk only if the object was applied before. The next apply erases the live certificate. To prevent that, after this edit and before that apply, pipe the stripped manifest into: kubectl apply set-last-applied --create-annotation -f -"
  severity: warning
  resourceRef:
    apiVersion: v1
    kind: Secret
    name: gatekeeper-webhook-server-cert
    namespace: gatekeeper-system
  field:
    path: data
  tags:
    code: hand-over-first
- message: checked 4 objects for the owners that a package shows, and found 0 with an owned field that stays. "truce owners" finds others in the cluster.
  severity: info
  tags:
    code: stripped
