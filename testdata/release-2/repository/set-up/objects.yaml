apiVersion: v1
kind: Service
metadata:
  name: chart
  namespace: books
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    krm-truce/silence: other-manager, defined-twice
---
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubTopic
metadata:
  name: orders
  namespace: books
  annotations:
    alpha.cnrm.cloud.google.com/reconciler: direct
  labels:
    app.kubernetes.io/managed-by: platform
