apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-ingress
  namespace: studio-video
  labels:
    krm-truce/inherited-from: studio
    app.kubernetes.io/managed-by: kpt
spec:
  podSelector: {}
  policyTypes: [Ingress]
