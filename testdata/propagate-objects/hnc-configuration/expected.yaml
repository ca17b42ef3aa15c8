# The anchor gets a Namespace, and values keep their spelling.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: org
    labels:
      org.tree.hnc.x-k8s.io/depth: "0"
- apiVersion: hnc.x-k8s.io/v1alpha2
  kind: SubnamespaceAnchor
  metadata:
    name: team
    namespace: org
    annotations:
      config.kubernetes.io/local-config: "true"
- apiVersion: hnc.x-k8s.io/v1alpha2
  kind: HNCConfiguration
  metadata:
    name: config
  spec:
    resources:
    - {resource: podtemplates, mode: Propagate}
    - {resource: nodes}
    - {group: example.com, resource: widgets}
- apiVersion: v1
  kind: PodTemplate
  metadata:
    name: base
    namespace: org
  template:
    spec:
      volumes:
      - name: key # the source keeps its comments
        secret: {defaultMode: 0644}
  status: {}
- apiVersion: v1
  kind: Namespace
  metadata:
    name: team
    labels:
      krm-truce/inherited-from: org
      team.tree.hnc.x-k8s.io/depth: "0"
      org.tree.hnc.x-k8s.io/depth: "1"
    annotations:
      hnc.x-k8s.io/subnamespace-of: org
      config.kubernetes.io/path: propagated/team/namespace.yaml
      internal.config.kubernetes.io/path: propagated/team/namespace.yaml
- apiVersion: v1
  kind: PodTemplate
  metadata:
    name: base
    namespace: team
    labels:
      krm-truce/inherited-from: org
    annotations:
      config.kubernetes.io/path: propagated/team/podtemplate_base.yaml
      internal.config.kubernetes.io/path: propagated/team/podtemplate_base.yaml
  template:
    spec:
      volumes:
      - name: key
        secret: {defaultMode: 0644}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    treeLabels: "true"
results:
- message: the type nodes is cluster-scoped, so it cannot propagate; take it off the list.
  severity: warning
  resourceRef:
    apiVersion: hnc.x-k8s.io/v1alpha2
    kind: HNCConfiguration
    name: config
  tags:
    code: cluster-scoped-type
- message: the type widgets.example.com is unknown, and is ignored until its CRD or its objects are in the package.
  severity: warning
  resourceRef:
    apiVersion: hnc.x-k8s.io/v1alpha2
    kind: HNCConfiguration
    name: config
  tags:
    code: unknown-type
- message: "a cluster without HNC would refuse 1 HNC object in this package; annotate each with config.kubernetes.io/local-config: \"true\"."
  severity: warning
  resourceRef:
    apiVersion: hnc.x-k8s.io/v1alpha2
    kind: HNCConfiguration
    name: config
  tags:
    code: deployable-hnc-objects
- message: The tree has 1 descendant namespace and 1 copy.
  severity: info
  tags:
    code: propagated
