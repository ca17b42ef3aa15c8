apiVersion: v1
kind: ConfigMap
metadata:
  name: trust
  namespace: acme
  annotations:
    propagate.hnc.x-k8s.io/treeSelect: '!ledger'
data:
  strict: "on"
