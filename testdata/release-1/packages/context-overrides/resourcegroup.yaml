apiVersion: kpt.dev/v1alpha1
kind: ResourceGroup
metadata:
  name: events
  namespace: events
  labels:
    cli-utils.sigs.k8s.io/inventory-id: 4aae6201c6f0400bc60065644e68619b7f43087f
  annotations:
    krm-truce/package: events
    config.kubernetes.io/local-config: "true"
