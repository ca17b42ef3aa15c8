# As ignore, with a warning.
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
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    types: "ConfigMap:propogate"
results:
- message: ConfigMap is ignored, because its mode "propogate" is none of propagate, ignore, remove, allowPropagate. Did you mean "propagate"?
  severity: warning
  tags:
    code: unknown-mode
- message: The tree has 1 descendant namespace and 2 copies.
  severity: info
  tags:
    code: propagated
