# Ports are paired by number and protocol.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: dns
    namespace: shop
  spec:
    ports:
    - {port: 53, protocol: UDP}
    - {port: 53}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: policy
    annotations:
      cert-manager.io/inject-ca-from: shop/policy
  webhooks:
    - name: policy.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig:
        service:
          name: policy
          namespace: shop
- apiVersion: fn.kpt.dev/v1alpha1
  kind: LiveSnapshot
  metadata:
    name: live-east
    annotations:
      config.kubernetes.io/local-config: "true"
  spec:
    cluster: east
    objects:
    - apiVersion: v1
      kind: Service
      metadata:
        name: dns
        namespace: shop
        annotations:
          config.k8s.io/owning-inventory: abc-1
      spec:
        ports:
        - {port: 53, protocol: TCP, nodePort: 30001}
        - {port: 53, protocol: UDP, nodePort: 30002}
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        name: policy
        annotations:
          cert-manager.io/inject-ca-from: shop/policy
      webhooks:
        - name: policy.example.com
          admissionReviewVersions: [v1]
          sideEffects: None
          clientConfig:
            caBundle: ZWFzdA==
            service:
              name: policy
              namespace: shop
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: "node-port"
