apiVersion: kpt.dev/v1alpha1
kind: ResourceGroup
metadata:
  name: books
  namespace: books
  labels:
    cli-utils.sigs.k8s.io/inventory-id: d67007c1498ec87bbb1a578fe7b6b2de46eb9f30
    app.kubernetes.io/managed-by: kpt
  annotations:
    krm-truce/package: books
    config.kubernetes.io/local-config: "true"
    configsync.gke.io/status: disabled
spec:
  resources:
  - group: ""
    kind: ConfigMap
    namespace: books
    name: skips-all
  - group: ""
    kind: ConfigMap
    namespace: books
    name: skips-two
  - group: ""
    kind: Namespace
    namespace: ""
    name: books
  - group: ""
    kind: Service
    namespace: books
    name: reviews
  - group: apps
    kind: Deployment
    namespace: books
    name: web
  - group: autoscaling
    kind: HorizontalPodAutoscaler
    namespace: books
    name: web
  descriptor:
    description: The book shop
