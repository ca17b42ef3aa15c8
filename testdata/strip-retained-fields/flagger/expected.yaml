# With an autoscalerRef the count goes. The Service's fields stay.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: auth
    namespace: shop
  spec:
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
    targetRef: {apiVersion: apps/v1, kind: Deployment, name: auth}
    autoscalerRef: {kind: HorizontalPodAutoscaler, name: auth}
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  data:
    enable: flagger
results:
- message: "removed spec.replicas, owned by Canary shop/auth (rule flagger); without the field, the next apply drops the workload to one pod. If the object is running, hand it over with: kubectl get deployment.apps -A -o yaml --show-managed-fields | truce hand-over FOLDER"
  severity: warning
  resourceRef:
    apiVersion: apps/v1
    kind: Deployment
    name: auth
    namespace: shop
  field:
    path: spec.replicas
  tags:
    code: hand-over-first
- message: checked 3 objects, and found 1 with an owned field that stays. "truce owners" finds more owners in the cluster.
  severity: info
  tags:
    code: stripped
- message: left spec.selector, spec.ports of Service shop/auth, owned by Canary shop/auth (rule flagger). To end the fight, run "truce ignore-rules" for spec.selector, spec.ports, which the manifest needs.
  severity: info
  resourceRef:
    apiVersion: v1
    kind: Service
    name: auth
    namespace: shop
  field:
    path: spec.selector
  tags:
    code: fields-left
