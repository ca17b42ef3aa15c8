apiVersion: kpt.dev/v1alpha1
kind: ResourceGroup
metadata:
  name: tree
  namespace: studio
  labels:
    cli-utils.sigs.k8s.io/inventory-id: 2461db677f1ba9bfdc4e63ecc1c0bea4031830c1
  annotations:
    krm-truce/package: tree
    config.kubernetes.io/local-config: "true"
spec:
  resources:
  - group: ""
    kind: Namespace
    namespace: ""
    name: audio
  - group: ""
    kind: Namespace
    namespace: ""
    name: studio
  - group: ""
    kind: ServiceAccount
    namespace: audio
    name: robot
  - group: ""
    kind: ServiceAccount
    namespace: studio
    name: robot
