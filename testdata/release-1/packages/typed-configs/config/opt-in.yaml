apiVersion: fn.kpt.dev/v1alpha1
kind: OptInReconciler
metadata:
  name: opt-in
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  version: v1.155.1
  via: annotation
  directKinds: [MetricsSink.metrics.cnrm.cloud.google.com]
  explain: true
  force: true
  tidy: true
  remove: false
  include: ["*.cnrm.cloud.google.com"]
  exclude: [PubSubTopic/alerts]
