# What an export leaves inside templates goes.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: db
    namespace: shop
  spec:
    template:
      metadata:
        labels: {app: db}
    volumeClaimTemplates:
      - metadata:
          name: data
- apiVersion: batch/v1
  kind: CronJob
  metadata:
    name: backup
    namespace: shop
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: Never
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: template-metadata
results:
- message: checked 2 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: removed spec.template.metadata.creationTimestamp, spec.volumeClaimTemplates[0].metadata.creationTimestamp, spec.volumeClaimTemplates[0].status, owned by the API server (rule template-metadata).
  severity: info
  resourceRef:
    apiVersion: apps/v1
    kind: StatefulSet
    name: db
    namespace: shop
  field:
    path: spec.template.metadata.creationTimestamp
  tags:
    code: removed
- message: removed spec.jobTemplate.spec.template.metadata.creationTimestamp, spec.jobTemplate.metadata.creationTimestamp, owned by the API server (rule template-metadata).
  severity: info
  resourceRef:
    apiVersion: batch/v1
    kind: CronJob
    name: backup
    namespace: shop
  field:
    path: spec.jobTemplate.spec.template.metadata.creationTimestamp
  tags:
    code: removed
