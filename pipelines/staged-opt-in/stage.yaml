apiVersion: fn.kpt.dev/v1alpha1
kind: OptInReconciler
metadata:
  name: stage
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  version: "1.155"
  # Once staging has reconciled, delete the next two lines to move the rest.
  include:
    - namespace: staging
