apiVersion: fn.kpt.dev/v1alpha1
kind: StripRetainedFields
metadata:
  name: report
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  reportOnly: true
  disable: [aggregated-rules]
