# Fields go only where the package shows their owner.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
    annotations:
      internal.config.kubernetes.io/path: web.yaml
  spec:
    replicas: 3 # tuned
    paused: false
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
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: policy
    annotations:
      internal.config.kubernetes.io/path: webhook.yaml
      cert-manager.io/inject-ca-from: shop/policy
  webhooks:
    - name: policy.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig:
        caBundle: Cg==
        service:
          name: policy
          namespace: shop
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: own-ca
  webhooks:
    - name: policy.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig:
        caBundle: b3du
        service:
          name: policy
          namespace: shop
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: viewer
  aggregationRule: {}
  rules: []
