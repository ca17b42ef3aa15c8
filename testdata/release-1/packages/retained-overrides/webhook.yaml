apiVersion: types.kubefed.io/v1beta1
kind: FederatedValidatingWebhookConfiguration
metadata:
  name: ledger-entries
  annotations:
    krm-truce/retained: |-
      spec.overrides[?@.clusterName=='east'].clusterOverrides[?@.path=='/webhooks/0/clientConfig/caBundle']
      spec.overrides[?@.clusterName=='west'].clusterOverrides[?@.path=='/webhooks/0/clientConfig/caBundle']
spec:
  placement:
    clusters:
      - name: east
      - name: west
  template:
    webhooks:
      - name: entries.example.com
        admissionReviewVersions: [v1]
        sideEffects: None
        clientConfig:
          service: {name: entries, namespace: ledger}
  overrides:
    - clusterName: east
      clusterOverrides:
        - op: add
          path: /metadata/annotations
          value:
            cert-manager.io/inject-ca-from: ledger/entries
        - op: add
          path: /webhooks/0/clientConfig/caBundle
          value: ZWFzdC1jYQ==
    - clusterName: west
      clusterOverrides:
        - op: add
          path: /metadata/annotations
          value:
            cert-manager.io/inject-ca-from: ledger/entries
        - op: add
          path: /webhooks/0/clientConfig/caBundle
          value: d2VzdC1jYQ==
