# A resource name may be singular, or lack its group.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: hnc.x-k8s.io/v1alpha2
  kind: HNCConfiguration
  metadata:
    name: config
    annotations:
      config.kubernetes.io/local-config: "true"
  spec:
    resources:
      - {resource: networkpolicies, mode: Propagate}
      - {resource: secret, mode: Propagate}
      - {group: rbac.authorization.k8s.io, resource: roles, mode: Ignore}
- apiVersion: v1
  kind: Namespace
  metadata: {name: p}
- apiVersion: v1
  kind: Namespace
  metadata: {name: c, annotations: {hnc.x-k8s.io/subnamespace-of: p}}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: deny, namespace: p}
- apiVersion: v1
  kind: Secret
  metadata: {name: s, namespace: p}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: r, namespace: p}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: deny
    namespace: c
    labels:
      krm-truce/inherited-from: p
    annotations:
      config.kubernetes.io/path: propagated/c/networkpolicy_deny.yaml
      internal.config.kubernetes.io/path: propagated/c/networkpolicy_deny.yaml
- apiVersion: v1
  kind: Secret
  metadata:
    name: s
    namespace: c
    labels:
      krm-truce/inherited-from: p
    annotations:
      config.kubernetes.io/path: propagated/c/secret_s.yaml
      internal.config.kubernetes.io/path: propagated/c/secret_s.yaml
results:
- message: The tree has 1 descendant namespace and 2 copies.
  severity: info
  tags:
    code: propagated
- message: each copy of a Secret repeats its data in another file of the repository.
  severity: info
  resourceRef:
    apiVersion: v1
    kind: Secret
    name: s
    namespace: p
  tags:
    code: copied-secret
