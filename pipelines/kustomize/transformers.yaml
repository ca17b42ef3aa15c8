apiVersion: fn.kpt.dev/v1alpha1
kind: StripRetainedFields
metadata:
  name: strip-retained-fields
  annotations:
    config.kubernetes.io/function: |
      exec:
        path: truce-strip-retained-fields
---
apiVersion: fn.kpt.dev/v1alpha1
kind: SetManagedBy
metadata:
  name: set-managed-by
  annotations:
    config.kubernetes.io/function: |
      exec:
        path: truce-set-managed-by
spec:
  manager: flux
