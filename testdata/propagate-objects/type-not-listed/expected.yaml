# Only Roles and RoleBindings propagate by default.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: org
- apiVersion: v1
  kind: Namespace
  metadata:
    name: team
    annotations:
      hnc.x-k8s.io/subnamespace-of: org
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: new
    namespace: org
  data: {v: "1"}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: changed
    namespace: org
  data: {v: "2"}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: asks
    namespace: org
    annotations:
      propagate.hnc.x-k8s.io/all: "true"
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: changed
    namespace: team
    labels:
      krm-truce/inherited-from: org
  data: {v: "1"}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: orphan
    namespace: team
    labels:
      krm-truce/inherited-from: org
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: own
    namespace: team
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: system:reader
    namespace: org
  rules: []
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: system:reader
    namespace: team
    labels:
      krm-truce/inherited-from: org
    annotations:
      config.kubernetes.io/path: propagated/team/role_system-reader_9455dfa6ab18.yaml
      internal.config.kubernetes.io/path: propagated/team/role_system-reader_9455dfa6ab18.yaml
  rules: []
results:
- message: The tree has 1 descendant namespace and 3 copies.
  severity: info
  tags:
    code: propagated
