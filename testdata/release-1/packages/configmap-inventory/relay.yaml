apiVersion: v1
kind: ServiceAccount
metadata:
  name: relay
  namespace: mail
  labels:
    app.kubernetes.io/managed-by: cli-utils
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: mail:relay
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get]
