apiVersion: v1
kind: Namespace
metadata:
  name: studio
  annotations:
    krm-truce/managed-labels: example.com/tier from studio
    krm-truce/managed-annotations: contact from studio
    contact: desk
  labels:
    example.com/tier: gold
---
apiVersion: hnc.x-k8s.io/v1alpha2
kind: HierarchyConfiguration
metadata:
  name: hierarchy
  namespace: studio
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  labels:
  - {key: example.com/tier, value: gold}
  annotations:
  - {key: contact, value: desk}
---
apiVersion: hnc.x-k8s.io/v1alpha2
kind: SubnamespaceAnchor
metadata:
  name: audio
  namespace: studio
  annotations:
    config.kubernetes.io/local-config: "true"
