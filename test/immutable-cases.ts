/**
 * Changes to objects, and what the API server says to each. A unit test holds the plan to these answers, and
 * `e2e/immutable.test.ts` holds the answers to a real server.
 */
import { STORE } from './fixed-crd';
import { object } from './objects';

const container = { name: 'main', image: 'example.com/main:1' };
const labels = { app: 'a', tier: 'web' };
const workload = {
  selector: { matchLabels: { app: 'a' } },
  template: { metadata: { labels }, spec: { containers: [container] } },
};
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const jobTemplate = { spec: { restartPolicy: 'Never', containers: [container] } };
const ports = [{ port: 80 }];
const version = (name, storage) => ({ name, served: true, storage, schema: { openAPIV3Schema: { type: 'object' } } });
const affinity = (node) => ({
  required: { nodeSelectorTerms: [{ matchExpressions: [{ key: 'node', operator: 'In', values: [node] }] }] },
});

const tolerating = (key) => ({ key, operator: 'Exists' });

const SELECTOR = { 'spec.selector.matchLabels.tier': 'web' };
const IMAGE = { 'spec.template.spec.containers.0.image': 'example.com/main:2' };
const LABEL = { 'metadata.labels.changed': 'yes' };
const STORAGE = 'spec.resources.requests.storage';
const INDEXED = { 'spec.completionMode': 'Indexed', 'spec.completions': 2, 'spec.parallelism': 2 };
const BALANCED = { 'spec.type': 'LoadBalancer' };
const FROZEN = { immutable: true };
const RECREATE = { 'spec.strategy.type': 'Recreate' };
const NULLED = { ...RECREATE, 'spec.strategy.rollingUpdate': null };
const ROLLING = { 'spec.strategy.type': 'RollingUpdate' };
const GATED = { 'spec.schedulingGates': [{ name: 'example.com/a' }] };
const CSI = { 'spec.hostPath': undefined, 'spec.csi': { driver: 'a.example.com', volumeHandle: 'a' } };
const expansionSecret = (name) => ({ 'spec.csi.controllerExpandSecretRef': { name, namespace: 'a' } });
const oldClass = (name) => ({
  'spec.storageClassName': undefined,
  'metadata.annotations': { 'volume.beta.kubernetes.io/storage-class': name },
});
const devices = (deviceClassName) => ({ devices: { requests: [{ name: 'a', exactly: { deviceClassName } }] } });
const binding = {
  body: { roleRef: { kind: 'ClusterRole', name: 'view' } },
  refused: [{ 'roleRef.name': 'edit' }],
  accepted: [{ subjects: [{ kind: 'Group', name: 'readers' }] }, { 'roleRef.apiGroup': 'rbac.authorization.k8s.io' }],
};

/**
 * By type: a body, and edits to it as values by dotted path, where undefined removes. A pair is the edit that makes the
 * old object, and the one that makes the new from that. The plan only warns of `doubtful` ones, and a server with no
 * controllers refuses all of those but the `tolerated`. A `leftover` is refused only under server-side apply.
 */
const TYPES = {
  'apps/v1 Deployment': {
    body: { spec: workload },
    refused: [SELECTOR],
    leftover: [RECREATE, [ROLLING, RECREATE], NULLED, [{ 'spec.strategy.rollingUpdate.maxSurge': 1 }, NULLED]],
    accepted: [
      IMAGE,
      { 'spec.selector.matchExpressions': [] },
      [RECREATE, ROLLING],
      [{ 'spec.strategy.rollingUpdate': { maxSurge: 1, maxUnavailable: 1 } }, NULLED],
      [{ 'spec.strategy.rollingUpdate.maxSurge': '25%' }, { ...RECREATE, 'spec.strategy.rollingUpdate': undefined }],
    ],
  },
  'apps/v1 DaemonSet': { body: { spec: workload }, refused: [SELECTOR], accepted: [IMAGE] },
  'apps/v1 ReplicaSet': { body: { spec: workload }, refused: [SELECTOR], accepted: [IMAGE] },
  'apps/v1 StatefulSet': {
    body: {
      spec: { ...workload, serviceName: 'a', volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }] },
    },
    refused: [
      SELECTOR,
      { 'spec.serviceName': 'b' },
      { 'spec.podManagementPolicy': 'Parallel' },
      { [`spec.volumeClaimTemplates.0.${STORAGE}`]: '2Gi' },
      { 'spec.volumeClaimTemplates.0.metadata.labels.a': 'b' },
      { 'spec.volumeClaimTemplates.0.spec.storageClassName': '' },
    ],
    doubtful: [{ 'spec.updateStrategy.type': 'OnDelete' }],
    accepted: [
      {
        ...IMAGE,
        'spec.replicas': 3,
        'spec.minReadySeconds': 5,
        'spec.revisionHistoryLimit': 2,
        'spec.ordinals.start': 1,
      },
      { 'spec.podManagementPolicy': 'OrderedReady' },
      { [`spec.volumeClaimTemplates.0.${STORAGE}`]: '1024Mi' },
      {
        'spec.volumeClaimTemplates.0.spec.volumeMode': 'Filesystem',
        'spec.volumeClaimTemplates.0.kind': 'PersistentVolumeClaim',
      },
      [{ 'spec.updateStrategy.type': 'RollingUpdate' }, { 'spec.updateStrategy.type': 'OnDelete' }],
    ],
  },
  'batch/v1 Job': {
    body: { spec: { template: jobTemplate } },
    refused: [
      IMAGE,
      { 'spec.template.spec.nodeSelector.disk': 'fast' },
      { 'spec.template.spec.containers.0.imagePullPolicy': 'Always' },
      [{ 'spec.suspend': true }, IMAGE],
      [
        { 'spec.manualSelector': true, 'spec.selector': workload.selector, 'spec.template.metadata.labels': labels },
        SELECTOR,
      ],
      { 'spec.completions': 2 },
      [{ 'spec.completions': 1 }, { 'spec.completionMode': 'Indexed' }],
      { 'spec.podFailurePolicy.rules': [{ action: 'FailJob', onExitCodes: { operator: 'In', values: [1] } }] },
      [INDEXED, { 'spec.successPolicy.rules': [{ succeededCount: 1 }] }],
      [INDEXED, { 'spec.backoffLimitPerIndex': 1 }],
      { 'spec.managedBy': 'example.com/queue' },
      [INDEXED, { 'spec.completions': 5 }],
      [{ 'spec.parallelism': 2 }, { 'spec.parallelism': undefined }],
      { 'spec.template.spec.containers.0.securityContext': {} },
      { 'spec.template.spec.affinity': {} },
    ],
    doubtful: [[{ 'spec.ttlSecondsAfterFinished': 60 }, IMAGE]],
    tolerated: [
      { 'spec.template.spec.hostnameOverride': 'a' },
      [{ 'spec.suspend': true }, { 'spec.template.spec.nodeSelector.disk': 'fast' }],
    ],
    accepted: [
      {
        'spec.backoffLimit': 2,
        'spec.suspend': true,
        'spec.activeDeadlineSeconds': 60,
        'spec.ttlSecondsAfterFinished': 60,
      },
      [{ 'spec.completions': 3 }, { 'spec.parallelism': 2 }],
      { 'spec.template.spec.containers.0.stdinOnce': false },
      [{ 'spec.template.spec.serviceAccountName': 'a' }, { 'spec.template.spec.serviceAccountName': undefined }],
      { 'spec.completions': 1, 'spec.completionMode': 'NonIndexed' },
      [
        { 'spec.template.spec.serviceAccount': 'a' },
        { 'spec.template.spec.serviceAccount': undefined, 'spec.template.spec.serviceAccountName': 'a' },
      ],
      [INDEXED, { 'spec.completions': 3, 'spec.parallelism': 3 }],
      {
        'spec.template.spec.containers.0.imagePullPolicy': 'IfNotPresent',
        'spec.template.spec.dnsPolicy': 'ClusterFirst',
      },
      { 'spec.template.spec.securityContext': {}, 'spec.template.metadata.creationTimestamp': null },
      [
        { 'spec.template.spec.containers.0.resources.limits.cpu': 0.5 },
        { 'spec.template.spec.containers.0.resources.limits.cpu': '500m' },
      ],
    ],
  },
  'v1 Pod': {
    body: { spec: { containers: [container], automountServiceAccountToken: false } },
    refused: [
      { 'spec.containers.0.env': [{ name: 'A', value: 'b' }] },
      { 'spec.containers.0.resources.limits.cpu': 1 },
      { 'spec.nodeName': 'one' },
      [{ 'spec.tolerations': [tolerating('a')] }, { 'spec.tolerations': [tolerating('b')] }],
      GATED,
      [{ 'spec.activeDeadlineSeconds': 10 }, { 'spec.activeDeadlineSeconds': 20 }],
      { 'spec.nodeSelector.disk': 'fast' },
      { 'spec.affinity': {} },
    ],
    doubtful: [{ 'spec.priority': 5 }, { 'spec.preemptionPolicy': 'Never' }],
    tolerated: [{ 'spec.hostnameOverride': 'a' }, [GATED, { 'spec.nodeSelector.disk': 'fast' }]],
    accepted: [
      { 'spec.enableServiceLinks': true },
      [GATED, { 'spec.schedulingGates': undefined }],
      { 'spec.containers.0.image': 'example.com/main:2', 'spec.activeDeadlineSeconds': 60 },
      { 'spec.restartPolicy': 'Always' },
      [{ 'spec.tolerations': [tolerating('a')] }, { 'spec.tolerations': [tolerating('b'), tolerating('a')] }],
    ],
  },
  'v1 Service': {
    body: { spec: { ports } },
    refused: [
      [{ 'spec.clusterIP': '10.0.0.11' }, { 'spec.clusterIP': '10.0.0.12' }],
      { 'spec.clusterIP': 'None' },
      { 'spec.clusterIPs': ['None'] },
      [{ 'spec.clusterIP': 'None' }, { 'spec.type': 'NodePort' }],
      [{ 'spec.ipFamilies': ['IPv4'] }, { 'spec.ipFamilies': ['IPv6'] }],
      [BALANCED, { 'spec.loadBalancerClass': 'example.com/other' }],
      [
        { ...BALANCED, 'spec.externalTrafficPolicy': 'Local', 'spec.healthCheckNodePort': 30011 },
        { 'spec.healthCheckNodePort': 30012 },
      ],
    ],
    doubtful: [{ 'spec.clusterIP': '10.0.0.13' }],
    tolerated: [{ 'spec.ipFamilies': ['IPv4'] }],
    accepted: [
      [{ 'spec.clusterIP': '10.0.0.14' }, { 'spec.clusterIP': undefined }],
      [{ 'spec.clusterIP': 'None' }, { 'spec.clusterIP': undefined }],
      { 'spec.type': 'NodePort', 'spec.selector.app': 'b', 'spec.ports': [{ port: 81, nodePort: 30013 }] },
      { ...BALANCED, 'spec.loadBalancerClass': 'example.com/other' },
    ],
  },
  'v1 PersistentVolumeClaim': {
    body: { spec: { ...claim, storageClassName: 'slow' } },
    refused: [
      { 'spec.storageClassName': 'fast' },
      { 'spec.storageClassName': undefined },
      { 'spec.accessModes': ['ReadWriteMany'] },
      { 'spec.volumeMode': 'Block' },
      { 'spec.selector.matchLabels.a': 'b' },
      { 'spec.dataSource': { kind: 'PersistentVolumeClaim', name: 'other' } },
      { 'spec.dataSourceRef': { kind: 'PersistentVolumeClaim', name: 'other' } },
      [
        { 'spec.dataSourceRef': { apiGroup: 'example.com', kind: 'Backup', name: 'a' } },
        { 'spec.dataSourceRef.name': 'b' },
      ],
      { 'spec.resources.limits.storage': '2Gi' },
      [oldClass('a'), oldClass('b')],
      [{ 'spec.volumeName': 'one' }, { 'spec.volumeName': 'two' }],
      [{ 'spec.volumeName': 'one' }, { 'spec.volumeName': undefined }],
    ],
    doubtful: [{ [STORAGE]: '2Gi' }, { [STORAGE]: '500Mi' }, { 'spec.volumeAttributesClassName': 'gold' }],
    tolerated: [
      { 'spec.volumeName': 'one' },
      [{ 'spec.storageClassName': undefined }, { 'spec.storageClassName': 'fast' }],
    ],
    accepted: [
      LABEL,
      { 'spec.volumeMode': 'Filesystem', [STORAGE]: '1024Mi' },
      [oldClass('a'), { 'metadata.annotations': undefined, 'spec.storageClassName': 'a' }],
    ],
  },
  'v1 PersistentVolume': {
    body: { spec: { capacity: { storage: '1Gi' }, accessModes: ['ReadWriteOnce'], hostPath: { path: '/a' } } },
    refused: [
      { 'spec.hostPath.path': '/b' },
      { 'spec.volumeMode': 'Block' },
      [{ 'spec.nodeAffinity': affinity('one') }, { 'spec.nodeAffinity': affinity('two') }],
      [{ ...CSI, ...expansionSecret('a') }, expansionSecret('b')],
      [{ ...CSI, 'spec.volumeAttributesClassName': 'gold' }, { 'spec.volumeAttributesClassName': undefined }],
    ],
    accepted: [
      [CSI, expansionSecret('a')],
      {
        'spec.capacity.storage': '2Gi',
        'spec.persistentVolumeReclaimPolicy': 'Recycle',
        'spec.storageClassName': 'fast',
      },
      { 'spec.nodeAffinity': affinity('one'), 'spec.hostPath.type': '' },
    ],
  },
  'storage.k8s.io/v1 StorageClass': {
    body: { provisioner: 'example.com/a' },
    refused: [
      { provisioner: 'example.com/b' },
      { 'parameters.a': 'b' },
      { reclaimPolicy: 'Retain' },
      { volumeBindingMode: 'WaitForFirstConsumer' },
    ],
    accepted: [
      { allowVolumeExpansion: true, mountOptions: ['ro'] },
      { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' },
    ],
  },
  'storage.k8s.io/v1 VolumeAttributesClass': {
    body: { driverName: 'a.example.com', parameters: { a: 'b' } },
    refused: [{ driverName: 'b.example.com' }, { 'parameters.a': 'c' }],
    accepted: [LABEL],
  },
  'storage.k8s.io/v1 CSIDriver': {
    body: { spec: {} },
    refused: [{ 'spec.attachRequired': false }, { 'spec.volumeLifecycleModes': ['Ephemeral'] }],
    accepted: [
      { 'spec.podInfoOnMount': true, 'spec.fsGroupPolicy': 'File' },
      { 'spec.attachRequired': true, 'spec.volumeLifecycleModes': ['Persistent'] },
    ],
  },
  'v1 Secret': {
    body: { data: { a: btoa('one') } },
    refused: [
      { type: 'example.com/other' },
      [FROZEN, { 'data.a': btoa('two') }],
      [FROZEN, { 'stringData.a': 'two' }],
      [FROZEN, { immutable: false }],
    ],
    accepted: [
      { 'data.a': btoa('two'), ...FROZEN },
      { type: 'Opaque' },
      [FROZEN, { data: undefined, 'stringData.a': 'one' }],
    ],
  },
  'v1 ConfigMap': {
    body: { data: { a: 'one' } },
    refused: [
      [FROZEN, { 'data.a': 'two' }],
      [FROZEN, { 'data.b': '' }],
      [FROZEN, { binaryData: {} }],
      [FROZEN, { 'binaryData.b': btoa('two') }],
      [FROZEN, { immutable: undefined }],
    ],
    accepted: [{ 'data.a': 'two' }, [FROZEN, LABEL], [{ ...FROZEN, data: undefined }, { data: {} }]],
  },
  'rbac.authorization.k8s.io/v1 RoleBinding': binding,
  'rbac.authorization.k8s.io/v1 ClusterRoleBinding': binding,
  'scheduling.k8s.io/v1 PriorityClass': {
    body: { value: 10 },
    refused: [{ value: 11 }, { preemptionPolicy: 'Never' }],
    accepted: [{ globalDefault: true }, { preemptionPolicy: 'PreemptLowerPriority' }],
  },
  'node.k8s.io/v1 RuntimeClass': { body: { handler: 'a' }, refused: [{ handler: 'b' }], accepted: [LABEL] },
  'networking.k8s.io/v1 IngressClass': {
    body: { spec: { controller: 'example.com/a' } },
    refused: [{ 'spec.controller': 'example.com/b' }],
    accepted: [LABEL],
  },
  'v1 ResourceQuota': {
    body: { spec: { hard: { pods: 100 }, scopes: ['BestEffort', 'Terminating'] } },
    refused: [{ 'spec.scopes': ['BestEffort'] }],
    accepted: [{ 'spec.hard.pods': 200 }, { 'spec.scopes': ['Terminating', 'BestEffort'] }],
  },
  'discovery.k8s.io/v1 EndpointSlice': {
    body: { addressType: 'IPv4', endpoints: [] },
    refused: [{ addressType: 'IPv6' }],
    accepted: [LABEL],
  },
  'apiextensions.k8s.io/v1 CustomResourceDefinition': {
    body: {
      spec: {
        scope: 'Namespaced',
        names: { kind: 'Zone', plural: 'zones' },
        versions: [version('v1', true), version('v2', false)],
      },
    },
    refused: [{ 'spec.scope': 'Cluster' }, { 'spec.names.kind': 'Area' }, { 'spec.versions': [version('v2', true)] }],
    tolerated: [{ 'spec.versions': [version('v1', true)] }],
    accepted: [
      { 'spec.names.shortNames': ['zn'] },
      { 'spec.versions': [version('v1', false), version('v2', true), version('v3', false)] },
    ],
  },
  'resource.k8s.io/v1 ResourceClaim': {
    body: { spec: devices('a') },
    refused: [{ spec: devices('b') }],
    accepted: [LABEL],
  },
  'resource.k8s.io/v1 ResourceClaimTemplate': {
    body: { spec: { spec: devices('a') } },
    refused: [{ 'spec.spec': devices('b') }],
    accepted: [{ 'spec.spec.devices.requests.0.exactly.count': 1 }],
  },
  'example.com/v1 Store': {
    body: { spec: STORE.spec },
    refused: [{ 'spec.region': 'east' }, { 'spec.tier': undefined }, { 'spec.disks.1.size': 30 }],
    doubtful: [{ 'spec.window': '2h' }],
    tolerated: [{ 'spec.window': '60m' }],
    accepted: [
      { 'spec.region': undefined, 'spec.network.mtu': 1500, 'spec.zones': ['b', 'a'] },
      { 'spec.note': null },
      [{ 'spec.note': null }, { 'spec.note': 'b' }],
      [{ spec: { region: 'west' } }, { apiVersion: 'example.com/v2', 'spec.region': 'east' }],
    ],
  },
  'batch/v1 CronJob': {
    body: { spec: { schedule: '@daily', jobTemplate: { spec: { template: jobTemplate } } } },
    accepted: [{ 'spec.jobTemplate.spec.template.spec.containers.0.image': 'example.com/main:2' }],
  },
  'policy/v1 PodDisruptionBudget': { body: { spec: { selector: workload.selector } }, accepted: [SELECTOR] },
};

/** A copy of the object with the values put at their dotted paths. */
export function edited(original, edits) {
  const copy = JSON.parse(JSON.stringify(original));
  for (const [path, value] of Object.entries(edits)) {
    const keys = path.split('.');
    const parent = keys.slice(0, -1).reduce((map, key) => (map[key] ??= {}), copy);
    parent[keys.at(-1)] = JSON.parse(JSON.stringify(value ?? null)) ?? value;
  }
  return JSON.parse(JSON.stringify(copy));
}

const CODES = {
  refused: 'immutable-field',
  doubtful: 'may-be-refused',
  tolerated: 'may-be-refused',
  leftover: 'default-remains',
  accepted: undefined,
};

/** Each has a name of its own, so that all can be on one cluster. */
const CASES = Object.entries(TYPES)
  .flatMap(([type, { body, ...byAnswer }]) =>
    Object.entries(byAnswer).flatMap(([answer, changes]) => changes.map((change) => ({ type, body, answer, change }))),
  )
  .map(({ type, body, answer, change }, number) => {
    const [toOld, toNew] = Array.isArray(change) ? change : [{}, change];
    const group = `case-${number}.example.com`;
    const identity = type.endsWith('Definition') ? { 'metadata.name': `zones.${group}`, 'spec.group': group } : {};
    const before = edited(object(`${type} case-${number}`, body), { ...identity, ...toOld });
    return {
      title: `${before.kind} ${JSON.stringify(change, (_, value) => (value === undefined ? 'removed' : value))} is ${answer}`,
      before,
      after: edited(before, toNew),
      answer,
    };
  });

export function casesFor(method) {
  return CASES.map(({ answer: stated, ...rest }) => {
    const answer = stated === 'leftover' && method === 'client-side' ? 'accepted' : stated;
    return { ...rest, isRefused: answer !== 'accepted' && answer !== 'tolerated', code: CODES[answer] };
  });
}
