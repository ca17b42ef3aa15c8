apiVersion: apps/v1
kind: Deployment
metadata:
  name: indexer
  namespace: search
  labels:
    example.com/shard: "07"
  annotations:
    krm-truce/retained: |-
      metadata.labels['example.com/shard']
      spec.replicas
      spec.template.spec.containers[?@.name=='indexer'].image
spec:
  selector:
    matchLabels: {app: indexer}
  template:
    metadata:
      labels: {app: indexer}
    spec:
      containers:
        - name: indexer
          image: registry.example.com/indexer:1.4
  replicas: 5
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: indexer
  namespace: search
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: indexer}
  minReplicas: 2
  maxReplicas: 9
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: crawler
  namespace: search
spec:
  replicas: 2
  selector:
    matchLabels: {app: crawler}
  template:
    metadata:
      labels: {app: crawler}
    spec:
      containers:
        - name: crawler
          image: registry.example.com/crawler:1.0
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: crawler
  namespace: search
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: crawler}
  minReplicas: 2
  maxReplicas: 9
---
apiVersion: v1
kind: Service
metadata:
  name: indexer
  namespace: search
  annotations:
    krm-truce/retained: spec.ports[?@.port==80 && !@.protocol].nodePort
spec:
  type: NodePort
  sessionAffinity: ClientIP
  ports:
    - name: http
      port: 80
      nodePort: 30080
