# Ports are paired by number and protocol.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: dns
    namespace: shop
    annotations:
      config.k8s.io/owning-inventory: abc-1
      krm-truce/retained: |-
        metadata.annotations['config.k8s.io/owning-inventory']
        spec.ports[?@.port==53 && !@.protocol].nodePort
        spec.ports[?@.port==53 && @.protocol=='UDP'].nodePort
  spec:
    ports:
    - {port: 53, protocol: UDP, nodePort: 30002}
    - {port: 53, nodePort: 30001}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: policy
    annotations:
      cert-manager.io/inject-ca-from: shop/policy
      krm-truce/retained: webhooks[?@.name=='policy.example.com'].clientConfig.caBundle
  webhooks:
    - name: policy.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig:
        service:
          name: policy
          namespace: shop
        caBundle: ZWFzdA==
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
results:
- message: "Retained: 4 live values in 2 objects. In no snapshot: 0 objects."
  severity: info
  tags:
    code: retained
