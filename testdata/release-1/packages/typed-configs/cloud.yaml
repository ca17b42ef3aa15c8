apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubTopic
metadata:
  name: samples
  namespace: metrics
  annotations:
    alpha.cnrm.cloud.google.com/reconciler: direct
    config.k8s.io/owning-inventory: metrics-stack-1
---
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubTopic
metadata:
  name: alerts
  namespace: metrics
  annotations:
    config.k8s.io/owning-inventory: metrics-stack-1
---
apiVersion: metrics.cnrm.cloud.google.com/v1alpha1
kind: MetricsSink
metadata:
  name: archive
  namespace: metrics
  annotations:
    alpha.cnrm.cloud.google.com/reconciler: direct
    config.k8s.io/owning-inventory: metrics-stack-1
