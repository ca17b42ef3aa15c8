# Rules see through the wrapper.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: types.kubefed.io/v1beta1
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
            caBundle: b2xk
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
- apiVersion: types.kubefed.io/v1beta1
  kind: FederatedDeployment
  metadata:
    name: web
    namespace: shop
  spec:
    template:
      spec:
        replicas: 3
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
    namespace: shop
  spec:
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
    maxReplicas: 10
