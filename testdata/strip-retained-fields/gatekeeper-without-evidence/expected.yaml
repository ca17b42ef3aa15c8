# Rotation is off, so the certificate is the user's.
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
        caBundle: Y2E=
- apiVersion: v1
  kind: Secret
  metadata:
    name: gatekeeper-webhook-server-cert
    namespace: gatekeeper-system
    labels: {gatekeeper.sh/system: "yes"}
  data:
    ca.crt: Y2E=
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
            args: [--operation=webhook, --disable-cert-rotation]
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: gatekeeper
results:
- message: checked 4 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
