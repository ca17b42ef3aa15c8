apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-ingress
  namespace: studio
  annotations:
    propagate.hnc.x-k8s.io/treeSelect: studio-video
  labels:
    app.kubernetes.io/managed-by: kpt
spec:
  podSelector: {}
  policyTypes: [Ingress]
