# Recorded from kpt 1.0.0-beta.56, kpt fn render, as a step with selectors.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: web
    namespace: shop
    annotations:
      config.kubernetes.io/index: '0'
      config.kubernetes.io/path: 'pod.yaml'
      internal.config.kubernetes.io/index: '0'
      internal.config.kubernetes.io/package-path: '/repo/shop'
      internal.config.kubernetes.io/path: 'pod.yaml'
      internal.config.kubernetes.io/seqindent: 'compact'
      internal.config.k8s.io/kpt-resource-id: '1'
      internal.config.kubernetes.io/annotations-migration-resource-id: '0'
      internal.config.kubernetes.io/id: '1'
      config.k8s.io/id: '1'
  spec:
    nodeName: a
