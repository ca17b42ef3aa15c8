apiVersion: v1
kind: Namespace
metadata:
  name: audio
  labels:
    krm-truce/inherited-from: studio
    example.com/tier: gold
  annotations:
    hnc.x-k8s.io/subnamespace-of: studio
    krm-truce/managed-labels: example.com/tier from studio
    krm-truce/managed-annotations: contact from studio
    contact: desk
