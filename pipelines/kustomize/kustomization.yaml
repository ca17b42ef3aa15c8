apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namePrefix: eu-
resources:
  - web.yaml
configMapGenerator:
  - name: settings
    namespace: shop
    literals:
      - region=eu
transformers:
  - transformers.yaml
