apiVersion: v1
kind: Namespace
metadata:
  name: studio
  labels:
    studio.tree.hnc.x-k8s.io/depth: "0"
    app.kubernetes.io/managed-by: kpt
---
apiVersion: v1
kind: Namespace
metadata:
  name: studio-audio
  labels:
    studio-audio.tree.hnc.x-k8s.io/depth: "0"
    studio.tree.hnc.x-k8s.io/depth: "1"
    app.kubernetes.io/managed-by: kpt
---
apiVersion: hnc.x-k8s.io/v1alpha2
kind: HierarchyConfiguration
metadata:
  name: hierarchy
  namespace: studio-audio
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  parent: studio
