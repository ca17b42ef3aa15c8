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
results:
- message: "unknown setting \"manger\"; allowed: manager, overwrite, remove, include, exclude, silence. Did you mean \"manager\"?"
  severity: error
  tags:
    code: unknown-setting
- message: "setting manager cannot be \"not valid!\": it must be a label value: 1 to 63 letters, digits, '-', '_' or '.', starting and ending with a letter or digit."
  severity: error
  tags:
    code: invalid-setting
