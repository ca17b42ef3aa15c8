apiVersion: fn.kpt.dev/v1alpha1
kind: SetManagedBy
metadata:
  name: owner
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  manager: platform
  overwrite: true
  remove: false
  include: ["*"]
  exclude:
    - "*.cnrm.cloud.google.com"
    - apiVersion: v1
      kind: Service
      name: legacy
      namespace: metrics
      labels: {example.com/tier: legacy}
      annotations: {example.com/frozen: "yes"}
