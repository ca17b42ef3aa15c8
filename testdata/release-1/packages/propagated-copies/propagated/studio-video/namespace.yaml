apiVersion: v1
kind: Namespace
metadata:
  name: studio-video
  labels:
    krm-truce/inherited-from: studio
    studio-video.tree.hnc.x-k8s.io/depth: "0"
    studio.tree.hnc.x-k8s.io/depth: "1"
    app.kubernetes.io/managed-by: kpt
  annotations:
    hnc.x-k8s.io/subnamespace-of: studio
