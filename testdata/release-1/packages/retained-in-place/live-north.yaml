apiVersion: fn.kpt.dev/v1alpha1
kind: LiveSnapshot
metadata:
  name: live-north
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  cluster: north
  objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: indexer
      namespace: search
    spec:
      ports:
      - name: http
        nodePort: 30080
        port: 80
        protocol: TCP
      sessionAffinity: None
      type: NodePort
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      annotations:
        cert-manager.io/inject-ca-from: search/queries
      name: search-queries
    webhooks:
    - admissionReviewVersions:
      - v1
      clientConfig:
        caBundle: bm9ydGgtY2E=
        service:
          name: indexer
          namespace: search
      name: queries.example.com
      sideEffects: None
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      labels:
        example.com/shard: "07"
      name: crawler
      namespace: search
    spec:
      replicas: 8
      selector:
        matchLabels:
          app: crawler
      template:
        metadata:
          labels:
            app: crawler
        spec:
          containers:
          - image: registry.example.com/crawler:1.4
            name: crawler
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      labels:
        example.com/shard: "07"
      name: indexer
      namespace: search
    spec:
      replicas: 5
      selector:
        matchLabels:
          app: indexer
      template:
        metadata:
          labels:
            app: indexer
        spec:
          containers:
          - image: registry.example.com/indexer:1.4
            name: indexer
