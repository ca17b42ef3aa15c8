# Recorded from kpt 1.0.0-beta.56, kpt fn source.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: kpt.dev/v1
  kind: Kptfile
  metadata:
    name: shop
    annotations:
      config.kubernetes.io/index: '0'
      config.kubernetes.io/path: 'Kptfile'
      internal.config.kubernetes.io/index: '0'
      internal.config.kubernetes.io/path: 'Kptfile'
      internal.config.kubernetes.io/seqindent: 'compact'
  pipeline:
    mutators:
    - exec: cap
- apiVersion: v1
  kind: Pod
  metadata:
    name: web
    labels:
      app.kubernetes.io/managed-by: Helm
    annotations:
      config.kubernetes.io/index: '0'
      config.kubernetes.io/path: 'pod.yaml'
      internal.config.kubernetes.io/index: '0'
      internal.config.kubernetes.io/path: 'pod.yaml'
      internal.config.kubernetes.io/seqindent: 'compact'
