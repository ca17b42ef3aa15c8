# The Canary is for a Deployment of the same name.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    name: web
    namespace: shop
  spec:
    template:
      spec:
        containers: [{image: "web:1"}]
    traffic:
    - {latestRevision: true, percent: 100}
- apiVersion: flagger.app/v1beta1
  kind: Canary
  metadata:
    name: web
    namespace: shop
  spec:
    targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: flagger-knative
results:
- message: checked 2 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
