apiVersion: configsync.gke.io/v1beta1
kind: RepoSync
metadata:
  name: dashboards
  namespace: metrics
  annotations:
    config.k8s.io/owning-inventory: metrics-stack-1
  labels:
    app.kubernetes.io/managed-by: platform
spec:
  git: {repo: "https://git.example.com/dashboards", auth: none}
  override:
    statusMode: disabled
---
apiVersion: configsync.gke.io/v1beta1
kind: RepoSync
metadata:
  name: watched
  namespace: metrics
  annotations:
    config.k8s.io/owning-inventory: metrics-stack-1
  labels:
    app.kubernetes.io/managed-by: platform
spec:
  git: {repo: "https://git.example.com/watched", auth: none}
