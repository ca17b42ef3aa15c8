# Flagger divides the traffic, so that goes.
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
- apiVersion: flagger.app/v1beta1
  kind: Canary
  metadata:
    name: web
    namespace: shop
  spec:
    targetRef: {apiVersion: serving.knative.dev/v1, kind: Service, name: web}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: flagger-knative
results:
- message: "removed spec.traffic, owned by Canary shop/web (rule flagger-knative); without the field, the next apply erases Flagger's routing. If the object is running, hand it over with: kubectl get service.serving.knative.dev -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: web
    namespace: shop
  field:
    path: spec.traffic
  tags:
    code: hand-over-first
- message: checked 2 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
