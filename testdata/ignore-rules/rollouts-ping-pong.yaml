apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: web
  namespace: shop
spec:
  strategy:
    canary:
      pingPong: {pingService: ping, pongService: pong}
---
apiVersion: v1
kind: Service
metadata:
  name: ping
  namespace: shop
spec:
  selector: {app: web}
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: pong
  namespace: shop
spec:
  selector: {app: web}
  ports: [{port: 80}]
