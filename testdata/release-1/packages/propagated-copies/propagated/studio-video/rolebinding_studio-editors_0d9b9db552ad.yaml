apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: studio:editors
  namespace: studio-video
  labels:
    krm-truce/inherited-from: studio
    app.kubernetes.io/managed-by: kpt
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
subjects:
- {apiGroup: rbac.authorization.k8s.io, kind: Group, name: editors}
