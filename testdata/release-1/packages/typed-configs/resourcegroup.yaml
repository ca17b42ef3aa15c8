apiVersion: kpt.dev/v1alpha1
kind: ResourceGroup
metadata:
  name: metrics-stack
  namespace: metrics-inventories
  labels:
    cli-utils.sigs.k8s.io/inventory-id: metrics-stack-1
    app.kubernetes.io/managed-by: platform
  annotations:
    krm-truce/package: metrics
    config.kubernetes.io/local-config: "true"
    configsync.gke.io/status: disabled
spec:
  resources:
  - group: ""
    kind: Service
    namespace: metrics
    name: collector
  - group: ""
    kind: Service
    namespace: metrics
    name: legacy
  - group: cert-manager.io
    kind: ClusterIssuer
    namespace: ""
    name: metrics-issuer
  - group: configsync.gke.io
    kind: RepoSync
    namespace: metrics
    name: dashboards
  - group: configsync.gke.io
    kind: RepoSync
    namespace: metrics
    name: watched
  - group: metrics.cnrm.cloud.google.com
    kind: MetricsSink
    namespace: metrics
    name: archive
  - group: pubsub.cnrm.cloud.google.com
    kind: PubSubTopic
    namespace: metrics
    name: alerts
  - group: pubsub.cnrm.cloud.google.com
    kind: PubSubTopic
    namespace: metrics
    name: samples
  - group: rbac.authorization.k8s.io
    kind: ClusterRole
    namespace: ""
    name: metrics-reader
  descriptor:
    revision: 5f1c0de9a7b34c2d8e6f0a1b2c3d4e5f6a7b8c9d
