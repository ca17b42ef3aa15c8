# Quotes and comments stay.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: helm
    labels:
      app.kubernetes.io/managed-by: 'on' # theirs
- apiVersion: v1
  kind: Secret
  metadata:
    name: key
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    manager: "on"
    overwrite: "true"
    exclude: "Secret"
results:
- message: "The label app.kubernetes.io/managed-by: on is on 1 object."
  severity: info
  tags:
    code: labelled
