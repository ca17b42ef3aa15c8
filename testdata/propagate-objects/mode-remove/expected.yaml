# The copies are as an earlier render under another mode left them.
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
    name: own
    namespace: team
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    types: "ConfigMap:remove"
results:
- message: The tree has 1 descendant namespace and 0 copies. This run deleted ConfigMap team/changed, ConfigMap team/orphan.
  severity: info
  tags:
    code: propagated
