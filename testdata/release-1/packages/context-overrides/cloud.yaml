apiVersion: core.cnrm.cloud.google.com/v1beta1
kind: ConfigConnectorContext
metadata:
  name: configconnectorcontext.core.cnrm.cloud.google.com
  namespace: events
spec:
  googleServiceAccount: events@example.iam.gserviceaccount.com
  experiments:
    controllerOverrides:
      PubSubTopic.pubsub.cnrm.cloud.google.com: direct
---
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubTopic
metadata:
  name: clicks
  namespace: events
