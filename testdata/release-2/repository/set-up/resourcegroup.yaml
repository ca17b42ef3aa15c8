apiVersion: kpt.dev/v1alpha1
kind: ResourceGroup
metadata:
  name: set-up
  namespace: books
  labels:
    cli-utils.sigs.k8s.io/inventory-id: ce968e3a49997dceb58ac87f6bca8728de872c7e
    app.kubernetes.io/managed-by: platform
  annotations:
    krm-truce/package: set-up
    config.kubernetes.io/local-config: "true"
    configsync.gke.io/status: disabled
spec:
  resources:
  - group: ""
    kind: Service
    namespace: books
    name: chart
  - group: pubsub.cnrm.cloud.google.com
    kind: PubSubTopic
    namespace: books
    name: orders
