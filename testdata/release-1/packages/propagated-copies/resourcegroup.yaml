apiVersion: kpt.dev/v1alpha1
kind: ResourceGroup
metadata:
  name: studio
  namespace: studio
  labels:
    cli-utils.sigs.k8s.io/inventory-id: 62802eefef9d401792d42956901d6a1e3f38c699
    app.kubernetes.io/managed-by: kpt
  annotations:
    krm-truce/package: studio
    config.kubernetes.io/local-config: "true"
spec:
  resources:
  - group: ""
    kind: ConfigMap
    namespace: studio
    name: private
  - group: ""
    kind: ConfigMap
    namespace: studio
    name: settings
  - group: ""
    kind: ConfigMap
    namespace: studio-audio
    name: settings
  - group: ""
    kind: ConfigMap
    namespace: studio-video
    name: settings
  - group: ""
    kind: Namespace
    namespace: ""
    name: studio
  - group: ""
    kind: Namespace
    namespace: ""
    name: studio-audio
  - group: ""
    kind: Namespace
    namespace: ""
    name: studio-video
  - group: networking.k8s.io
    kind: NetworkPolicy
    namespace: studio
    name: deny-ingress
  - group: networking.k8s.io
    kind: NetworkPolicy
    namespace: studio-video
    name: deny-ingress
  - group: rbac.authorization.k8s.io
    kind: RoleBinding
    namespace: studio
    name: studio:editors
  - group: rbac.authorization.k8s.io
    kind: RoleBinding
    namespace: studio-audio
    name: studio:editors
  - group: rbac.authorization.k8s.io
    kind: RoleBinding
    namespace: studio-video
    name: studio:editors
