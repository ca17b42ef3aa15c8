# The trigger is paused.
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
        [{"from": {"kind": "ImageStreamTag", "name": "app:latest"}, "paused": true,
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
- message: checked 1 object, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
