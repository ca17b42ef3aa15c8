apiVersion: types.kubefed.io/v1beta1
kind: FederatedValidatingWebhookConfiguration
metadata:
  name: policy
spec:
  placement:
    clusters:
      - name: east
      - name: west
  template:
    webhooks:
      - name: policy.example.com
        admissionReviewVersions: [v1]
        sideEffects: None
        clientConfig:
          service:
            name: policy
            namespace: shop
  overrides:
    - clusterName: east
      clusterOverrides:
        - op: add
          path: /metadata/annotations
          value:
            cert-manager.io/inject-ca-from: shop/policy
    - clusterName: west
      clusterOverrides:
        - op: add
          path: /metadata/annotations
          value:
            cert-manager.io/inject-ca-from: shop/policy
