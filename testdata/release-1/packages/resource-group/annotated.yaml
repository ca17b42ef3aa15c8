apiVersion: v1
kind: ConfigMap
metadata:
  name: skips-all
  namespace: books
  annotations:
    krm-truce/skip: "true"
    krm-truce/controller-owned: data.leader
data:
  leader: nobody
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: skips-two
  namespace: books
  annotations:
    krm-truce/skip: set-managed-by, disable-status
    krm-truce/controller-owned: data.leader, /data/term
data:
  lease: 15s
