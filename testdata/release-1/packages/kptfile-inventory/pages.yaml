apiVersion: v1
kind: ConfigMap
metadata:
  name: pages
  namespace: wiki
  annotations:
    config.k8s.io/owning-inventory: ae6d2634a03968ab58cde08416c2b11c05b0fdb8
  labels:
    app.kubernetes.io/managed-by: kpt
data:
  home: Welcome
