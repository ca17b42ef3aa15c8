apiVersion: v1
kind: ServiceAccount
metadata:
  name: robot
  namespace: audio
  labels:
    krm-truce/inherited-from: studio
imagePullSecrets:
- name: registry
