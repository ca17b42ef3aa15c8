apiVersion: v1
kind: Service
metadata:
  name: reviews
  namespace: books
  labels:
    app.kubernetes.io/managed-by: kpt
spec:
  ports:
    - port: 80
