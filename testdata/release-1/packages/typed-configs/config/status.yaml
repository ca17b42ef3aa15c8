apiVersion: fn.kpt.dev/v1alpha1
kind: DisableStatus
metadata:
  name: status
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  remove: false
  include: [ResourceGroup, RepoSync]
  exclude: [RepoSync/watched]
