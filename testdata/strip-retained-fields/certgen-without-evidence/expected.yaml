# The Job patches only the mutating webhook of that name.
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
        caBundle: Y2E=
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
            args: [patch, --webhook-name=ingress-admission, --patch-validating=false, --patch-failure-policy=Fail]
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: certgen
results:
- message: checked 2 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
