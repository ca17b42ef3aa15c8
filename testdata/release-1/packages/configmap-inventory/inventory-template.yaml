apiVersion: v1
kind: ConfigMap
metadata:
  name: mail
  namespace: mail
  labels:
    cli-utils.sigs.k8s.io/inventory-id: 1e67349184d1110cd6735cdc4487e32a4213f887
    app.kubernetes.io/managed-by: cli-utils
  annotations:
    krm-truce/package: mail
data:
  _mail__relay_rbac.authorization.k8s.io_ClusterRole: ""
  mail_relay__ServiceAccount: ""
