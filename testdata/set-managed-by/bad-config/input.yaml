# Every fault is named, and the items come back unchanged.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: a
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    manger: "flux"
    manager: "not valid!"
