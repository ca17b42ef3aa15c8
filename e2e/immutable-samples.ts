/** Objects of the common built-in kinds, for `mutations.ts` to change. A kind with many defaults has a full and a bare one. */
import { object } from '../test/objects';

const labels = { app: 'a' };
const bare = { containers: [{ name: 'main', image: 'example.com/main:1' }] };
const workload = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: bare } };
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const nodeSelectorTerms = [{ matchExpressions: [{ key: 'node', operator: 'In', values: ['a'] }] }];
const devices = { devices: { requests: [{ name: 'a', exactly: { deviceClassName: 'gpu' } }] } };
const ports = [{ name: 'web', port: 80 }];
const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' };
const subjects = [{ kind: 'Group', name: 'readers' }];

const full = {
  restartPolicy: 'Never',
  serviceAccountName: 'default',
  automountServiceAccountToken: false,
  activeDeadlineSeconds: 60,
  nodeSelector: { disk: 'fast' },
  securityContext: { runAsUser: 1000 },
  tolerations: [{ key: 'a', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 5 }],
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
  containers: [
    {
      name: 'main',
      image: 'example.com/main',
      args: ['a', 'b'],
      env: [
        { name: 'A', value: 'a' },
        { name: 'B', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
        { name: 'C', valueFrom: { resourceFieldRef: { resource: 'limits.cpu' } } },
      ],
      ports: [{ containerPort: 80 }],
      resources: { limits: { cpu: '1' } },
      securityContext: { privileged: false },
      livenessProbe: { httpGet: { port: 80 } },
      volumeMounts: [{ name: 'scratch', mountPath: '/a' }],
    },
  ],
  volumes: [
    { name: 'scratch', emptyDir: {} },
    { name: 'settings', configMap: { name: 'a' } },
    { name: 'data', persistentVolumeClaim: { claimName: 'a' } },
    { name: 'keys', csi: { driver: 'a.example.com' } },
    { name: 'token', projected: { sources: [{ serviceAccountToken: { path: 'a' } }] } },
  ],
};
const once = { template: { spec: { ...bare, restartPolicy: 'Never' } } };

const SPECS = {
  'apps/v1 Deployment bare': workload,
  'apps/v1 Deployment rolling': {
    ...workload,
    strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: 2 } },
  },
  'apps/v1 DaemonSet bare': { ...workload, updateStrategy: { type: 'RollingUpdate' } },
  'apps/v1 StatefulSet full': {
    ...workload,
    serviceName: 'a',
    updateStrategy: { type: 'RollingUpdate' },
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }],
  },
  'batch/v1 Job full': { template: { metadata: { labels }, spec: full } },
  'batch/v1 Job indexed': { ...once, completionMode: 'Indexed', completions: 3, parallelism: 2 },
  'batch/v1 CronJob bare': { schedule: '0 1 * * *', jobTemplate: { spec: once } },
  'v1 Pod full': full,
  'v1 Pod gated': { ...bare, automountServiceAccountToken: false, schedulingGates: [{ name: 'example.com/a' }] },
  'v1 Service bare': { selector: labels, ports },
  'v1 Service headless': { clusterIP: 'None', selector: labels, ports },
  'v1 Service balanced': { type: 'LoadBalancer', loadBalancerClass: 'example.com/a', ports },
  'v1 PersistentVolumeClaim bare': claim,
  'v1 PersistentVolumeClaim full': {
    ...claim,
    storageClassName: 'slow',
    volumeName: 'a',
    selector: { matchLabels: labels },
    dataSource: { kind: 'PersistentVolumeClaim', name: 'a' },
  },
  'v1 PersistentVolume full': {
    capacity: { storage: '1Gi' },
    accessModes: ['ReadWriteOnce'],
    volumeAttributesClassName: 'gold',
    csi: { driver: 'a.example.com', volumeHandle: 'a', volumeAttributes: { a: 'b' } },
    nodeAffinity: { required: { nodeSelectorTerms } },
  },
  'v1 ResourceQuota scoped': { hard: { pods: '100' }, scopes: ['NotBestEffort', 'Terminating'] },
  'storage.k8s.io/v1 CSIDriver bare': {},
  'networking.k8s.io/v1 IngressClass bare': { controller: 'example.com/a' },
  'networking.k8s.io/v1 Ingress bare': { defaultBackend: { service: { name: 'a', port: { number: 80 } } } },
  'networking.k8s.io/v1 NetworkPolicy bare': { podSelector: { matchLabels: labels } },
  'policy/v1 PodDisruptionBudget bare': { minAvailable: 1, selector: { matchLabels: labels } },
  'autoscaling/v2 HorizontalPodAutoscaler bare': {
    maxReplicas: 3,
    scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' },
  },
  'resource.k8s.io/v1 ResourceClaimTemplate bare': { spec: devices },
};

const BODIES = {
  'v1 ConfigMap bare': { data: { a: 'b' } },
  'v1 ConfigMap frozen': { immutable: true, data: { a: 'b' } },
  'v1 Secret bare': { stringData: { a: 'b' } },
  'v1 Secret frozen': { immutable: true, type: 'example.com/a', data: { a: btoa('one') } },
  'v1 ServiceAccount bare': { automountServiceAccountToken: false },
  'storage.k8s.io/v1 StorageClass full': { provisioner: 'example.com/a', parameters: { a: 'b' } },
  'rbac.authorization.k8s.io/v1 Role bare': { rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }] },
  'rbac.authorization.k8s.io/v1 RoleBinding bare': { roleRef, subjects },
  'rbac.authorization.k8s.io/v1 ClusterRoleBinding bare': { roleRef, subjects },
  'scheduling.k8s.io/v1 PriorityClass bare': { value: 10 },
  'node.k8s.io/v1 RuntimeClass bare': { handler: 'a' },
};

export const SAMPLES = [
  ...Object.entries(SPECS).map(([title, spec]) => object(title, { spec })),
  ...Object.entries(BODIES).map(([title, body]) => object(title, body)),
];
