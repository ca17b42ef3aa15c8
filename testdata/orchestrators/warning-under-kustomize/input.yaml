# Recorded from kustomize 5.8.1, as a transformer.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kustomize.config.k8s.io/id: |
        kind: Pod
        name: web
        version: v1
      config.kubernetes.io/index: '0'
      internal.config.kubernetes.io/index: '0'
      internal.config.kubernetes.io/annotations-migration-resource-id: '0'
      internal.config.kubernetes.io/id: '1'
      config.k8s.io/id: '1'
    labels:
      app.kubernetes.io/managed-by: Helm
    name: web
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      config.kubernetes.io/function: |
        exec:
          path: cap
      config.kubernetes.io/local-config: 'true'
    name: owner
