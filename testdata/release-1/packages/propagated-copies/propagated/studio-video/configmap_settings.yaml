apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: studio-video
  labels:
    example.com/tier: gold
    krm-truce/inherited-from: studio
    app.kubernetes.io/managed-by: kpt
data:
  quality: high
  umask: '0022'
