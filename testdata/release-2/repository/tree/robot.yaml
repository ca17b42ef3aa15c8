apiVersion: v1
kind: ServiceAccount
metadata:
  name: robot
  namespace: studio
  annotations:
    argocd.argoproj.io/tracking-id: studio:/ServiceAccount:studio/robot
secrets:
- name: robot-token-x7k2p
imagePullSecrets:
- name: registry
