apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: studio
  labels:
    example.com/tier: gold
    example.com/billing: studio
    app.kubernetes.io/managed-by: kpt
  annotations:
    example.com/contact: front-desk
data:
  quality: high # Comments stay with the source.
  umask: '0022'
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: private
  namespace: studio
  labels:
    app.kubernetes.io/managed-by: kpt
data:
  budget: small
