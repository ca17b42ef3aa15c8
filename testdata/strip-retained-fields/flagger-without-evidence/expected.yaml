# The Canary targets another Deployment.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: auth
    namespace: shop
  spec:
    replicas: 3
    template:
      spec:
        containers:
          - name: main
            image: registry.example/app:1.0
- apiVersion: v1
  kind: Service
  metadata:
    name: auth
    namespace: shop
  spec:
    selector: {app: auth}
    ports: [{port: 80}]
- apiVersion: flagger.app/v1beta1
  kind: Canary
  metadata:
    name: auth
    namespace: shop
  spec:
    targetRef: {apiVersion: apps/v1, kind: Deployment, name: login}
    autoscalerRef: {kind: HorizontalPodAutoscaler, name: auth}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: flagger
results:
- message: checked 3 objects, and found 0 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
