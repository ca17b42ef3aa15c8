apiVersion: v1
kind: Namespace
metadata:
  name: books
  labels:
    app.kubernetes.io/managed-by: kpt
