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
    retainReplicas: true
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
results:
- message: removed spec.template.webhooks[0].clientConfig.caBundle, owned by cert-manager's CA injector (rule injected-ca-bundle), but KubeFed replaces the whole object and so still erases the live value. Add retain-live-fields.
  severity: warning
  resourceRef:
    apiVersion: types.kubefed.io/v1beta1
    kind: FederatedValidatingWebhookConfiguration
    name: policy
  field:
    path: spec.template.webhooks[0].clientConfig.caBundle
  tags:
    code: applier-replaces
- message: checked 3 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: set spec.retainReplicas, so the applier keeps what HorizontalPodAutoscaler shop/web owns, unless an override sets it.
  severity: info
  resourceRef:
    apiVersion: types.kubefed.io/v1beta1
    kind: FederatedDeployment
    name: web
    namespace: shop
  field:
    path: spec.retainReplicas
  tags:
    code: switched-on
