apiVersion: v1
kind: Namespace
metadata:
  name: payments
---
apiVersion: hnc.x-k8s.io/v1alpha2
kind: HierarchyConfiguration
metadata:
  name: hierarchy
  namespace: payments
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  parent: acme
  labels:
    - key: pod-security.kubernetes.io/enforce
      value: baseline
---
apiVersion: hnc.x-k8s.io/v1alpha2
kind: SubnamespaceAnchor
metadata:
  name: checkout
  namespace: payments
  annotations:
    config.kubernetes.io/local-config: "true"
---
apiVersion: hnc.x-k8s.io/v1alpha2
kind: SubnamespaceAnchor
metadata:
  name: ledger
  namespace: payments
  annotations:
    config.kubernetes.io/local-config: "true"
