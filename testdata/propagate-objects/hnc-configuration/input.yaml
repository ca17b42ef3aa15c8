# The anchor gets a Namespace, and values keep their spelling.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: org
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
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    treeLabels: "true"
