apiVersion: fn.kpt.dev/v1alpha1
kind: LiveSnapshot
metadata:
  name: live-east
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  cluster: east
  objects:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: istio-validator
      labels: {istio.io/rev: default}
    webhooks:
    - name: validation.istio.io
      failurePolicy: Fail
      clientConfig:
        service: {name: istiod, namespace: istio-system}
        caBundle: ZWFzdC1jYQ==
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: shop
      annotations: {example.com/size: large}
    spec:
      replicas: 6
      template:
        spec:
          containers:
          - {name: web, image: "shop:1.4"}
          - {name: proxy, image: "proxy:2", resources: {limits: {cpu: "1", memory: 256Mi}}}
