apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  annotations:
    example.com/size: small
    krm-truce/controller-owned: |-
      metadata.annotations['example.com/size']
      spec.replicas
      spec.template.spec.containers[?@.name=='proxy'].resources.limits.memory
spec:
  replicas: 2
  template:
    spec:
      containers:
      - name: web
        image: shop:1.4
      - name: proxy
        image: proxy:2
        resources:
          limits:
            cpu: "1"
            memory: 64Mi
