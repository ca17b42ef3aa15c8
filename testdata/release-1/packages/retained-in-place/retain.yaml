apiVersion: fn.kpt.dev/v1alpha1
kind: RetainLiveFields
metadata:
  name: retain
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  cluster: north
  enable: [node-port]
  disable: [aggregated-rules]
  paths:
    - metadata.labels['example.com/shard']
  rules:
    - include: [Deployment.apps]
      exclude: ["*/crawler"]
      paths: ["spec.template.spec.containers[?@.name=='indexer'].image"]
      clusters: [north]
    - include: [Service.core]
      paths: [/spec/sessionAffinity]
      ifAbsent: true
  include:
    - Deployment
    - Service
    - ValidatingWebhookConfiguration
  exclude:
    - {kind: Deployment, name: crawler}
