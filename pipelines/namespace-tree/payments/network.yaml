apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: within-team
  namespace: payments
spec:
  podSelector: {}
  ingress:
    - from:
        - namespaceSelector:
            matchExpressions:
              - key: payments.tree.hnc.x-k8s.io/depth
                operator: Exists
