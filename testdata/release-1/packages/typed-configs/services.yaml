apiVersion: v1
kind: Service
metadata:
  name: collector
  labels:
    app.kubernetes.io/managed-by: platform
  annotations:
    config.k8s.io/owning-inventory: metrics-stack-1
spec:
  type: LoadBalancer
  ports:
    - port: 4317
---
apiVersion: v1
kind: Service
metadata:
  name: legacy
  namespace: metrics
  labels:
    example.com/tier: legacy
  annotations:
    example.com/frozen: "yes"
    config.k8s.io/owning-inventory: metrics-stack-1
spec:
  type: NodePort
  ports:
    - port: 2003
      nodePort: 32003
