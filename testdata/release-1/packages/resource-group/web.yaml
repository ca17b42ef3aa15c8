# The autoscaler decides the size.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: books
  labels:
    app.kubernetes.io/managed-by: kpt
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: registry.example.com/web:1.0
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
  namespace: books
  labels:
    app.kubernetes.io/managed-by: kpt
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 9
