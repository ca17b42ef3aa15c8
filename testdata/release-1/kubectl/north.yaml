apiVersion: v1
kind: List
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    labels:
      example.com/shard: "07"
    name: indexer
    namespace: search
    resourceVersion: "4100"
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
  status:
    readyReplicas: 5
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    labels:
      example.com/shard: "07"
    name: crawler
    namespace: search
    resourceVersion: "4150"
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
  status:
    readyReplicas: 8
- apiVersion: v1
  kind: Service
  metadata:
    name: indexer
    namespace: search
    resourceVersion: "4200"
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
    resourceVersion: "4300"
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
