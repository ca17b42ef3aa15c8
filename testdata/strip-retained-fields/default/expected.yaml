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
results:
- message: "removed spec.replicas, owned by HorizontalPodAutoscaler shop/web (rule autoscaled-replicas); without the field, the next apply drops the workload to one pod. If the object is running, hand it over with: kubectl get deployment.apps -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
    namespace: shop
  field:
    path: spec.replicas
  file:
    path: web.yaml
  tags:
    code: hand-over-first
- message: checked 5 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: removed webhooks[0].clientConfig.caBundle, owned by cert-manager's CA injector (rule injected-ca-bundle).
  severity: info
  resourceRef:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    name: policy
  field:
    path: webhooks[0].clientConfig.caBundle
  file:
    path: webhook.yaml
  tags:
    code: removed
- message: removed rules, owned by the ClusterRole aggregation controller (rule aggregated-rules).
  severity: info
  resourceRef:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    name: viewer
  field:
    path: rules
  tags:
    code: removed
