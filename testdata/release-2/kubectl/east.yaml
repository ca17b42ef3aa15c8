apiVersion: v1
kind: List
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
    managedFields:
    - manager: sizer
      operation: Update
      fieldsV1:
        f:metadata: {f:annotations: {f:example.com/size: {}}}
        f:spec:
          f:replicas: {}
          f:template: {f:spec: {f:containers: {'k:{"name":"proxy"}': {f:resources: {f:limits: {f:memory: {}}}}}}}
    annotations: {example.com/size: large}
  spec:
    replicas: 6
    template:
      spec:
        containers:
        - {name: web, image: "shop:1.4"}
        - {name: proxy, image: "proxy:2", resources: {limits: {cpu: "1", memory: 256Mi}}}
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
