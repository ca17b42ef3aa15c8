# A custom resource's templates may mean anything.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: example.com/v1
  kind: StatefulSet
  metadata:
    name: db
    namespace: shop
  spec:
    template:
      metadata:
        creationTimestamp: null
        labels: {app: db}
    volumeClaimTemplates:
      - metadata:
          creationTimestamp: null
          name: data
        status:
          phase: Pending
- apiVersion: example.com/v1
  kind: CronJob
  metadata:
    name: backup
    namespace: shop
  spec:
    jobTemplate:
      metadata:
        creationTimestamp: null
      spec:
        template:
          metadata:
            creationTimestamp: null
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
