# A descendant's own object is never overwritten.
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
    name: a
    namespace: org
    annotations:
      internal.config.kubernetes.io/path: org.yaml
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: a
    namespace: team
    annotations:
      internal.config.kubernetes.io/path: team.yaml
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    types: "ConfigMap"
results:
- message: team.yaml defines this object, which ConfigMap org/a in org.yaml would also copy here. Rename one, or give that the treeSelect "!team".
  severity: error
  resourceRef:
    apiVersion: v1
    kind: ConfigMap
    name: a
    namespace: team
  file:
    path: team.yaml
  tags:
    code: copy-conflict
