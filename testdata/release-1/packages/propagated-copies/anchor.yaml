apiVersion: hnc.x-k8s.io/v1alpha2
kind: SubnamespaceAnchor
metadata:
  name: studio-video
  namespace: studio
  annotations:
    config.kubernetes.io/local-config: "true"
