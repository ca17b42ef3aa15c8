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
results:
- message: checked 1 object, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: left spec.template.spec.containers[].image of Deployment shop/web, owned by OpenShift's image trigger controller (rule openshift-triggers). To end the fight, run "truce ignore-rules" for spec.template.spec.containers[].image, which the manifest needs.
  severity: info
  resourceRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
    namespace: shop
  field:
    path: spec.template.spec.containers[0].image
  tags:
    code: fields-left
