apiVersion: apps/v1
kind: Deployment
metadata:
  name: policy
  namespace: shop
  labels:
    app: policy
spec:
  replicas: 3
  selector:
    matchLabels:
      app: policy
  template:
    metadata:
      labels:
        app: policy
    spec:
      containers:
        - name: policy
          image: example.com/policy:1.4 # kpt-set: ${image}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: policy
  namespace: shop
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: policy
  maxReplicas: 10
