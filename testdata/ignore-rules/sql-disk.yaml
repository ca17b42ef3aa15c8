apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLInstance
metadata:
  name: orders
  namespace: infra
spec:
  settings:
    tier: db-custom-2-8192
    diskAutoresize: true
    diskSize: 20
