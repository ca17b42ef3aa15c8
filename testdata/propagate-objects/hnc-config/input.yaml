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
