# The triggered image is named, and stays.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
    annotations:
      image.openshift.io/triggers: |
        [{"from": {"kind": "ImageStreamTag", "name": "app:latest"}, "paused": false,
          "fieldPath": "spec.template.spec.containers[?(@.name==\"main\")].image"}]
  spec:
    template:
      spec:
        containers:
          - name: main
            image: registry.example/app:1.0
          - name: proxy
            image: registry.example/proxy:1.0
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: openshift-triggers
