/** The built-in rules. Each names an owner and its fields, and claims nothing without evidence. */
import { ANNOTATIONS, LABELS } from '../../krm';
import { isAbsent, isTrue, textIn, textOf } from '../../yaml';
import { LAST_APPLIED } from '../keys';
import { injectedCaBundle, placeholderCaBundle } from './ca-bundle';
import type { Rule } from './rule';
import { SERVER_FIELDS } from './server-fields';

export const autoscaledReplicas: Rule = {
  name: 'autoscaled-replicas',
  on: 'all',
  find({ manifest, evidence, isRetained }) {
    const autoscaler = evidence.autoscalerOf(manifest);
    if (!autoscaler) return undefined;
    const path = evidence.replicasPath(manifest);
    // Zero pauses an autoscaler, and the workload would start without it.
    const paused = manifest.text(...path) === '0' && !isRetained(path);
    return paused ? undefined : { owner: autoscaler.toString(), fields: [path] };
  },
};

const aggregatedRules: Rule = {
  name: 'aggregated-rules',
  on: 'all',
  kinds: ['ClusterRole.rbac.authorization.k8s.io'],
  find: ({ manifest }) =>
    isAbsent(manifest.get('aggregationRule'))
      ? undefined
      : { owner: 'the ClusterRole aggregation controller', fields: [['rules']] },
};

const SERVER_OWNED = {
  owner: 'the API server and its controllers',
  fields: [...SERVER_FIELDS, [...ANNOTATIONS, LAST_APPLIED], [...ANNOTATIONS, 'deployment.kubernetes.io/revision']],
};

export const serverMetadata: Rule = {
  name: 'server-metadata',
  on: 'all',
  neverRetained: true,
  find: () => SERVER_OWNED,
};

const clusterIp: Rule = {
  name: 'cluster-ip',
  on: 'exported',
  kinds: ['Service.core'],
  find({ manifest, object }) {
    const addresses = [manifest, object].flatMap((each) => [
      each.get('spec', 'clusterIP'),
      ...each.list('spec', 'clusterIPs'),
    ]);
    if (addresses.some((address) => textOf(address) === 'None')) return undefined;
    return {
      owner: "the API server's IP allocator",
      fields: [
        ['spec', 'clusterIP'],
        ['spec', 'clusterIPs'],
      ],
    };
  },
};

const serviceAccountTokens: Rule = {
  name: 'service-account-tokens',
  on: 'exported',
  kinds: ['ServiceAccount.core', 'Secret.core'],
  prunes: true,
  find({ object, evidence }) {
    const owner = 'the token controller';
    if (object.kind === 'Secret') {
      const isToken = object.text('type') === 'kubernetes.io/service-account-token';
      return isToken ? { owner, fields: [['data'], [...ANNOTATIONS, 'kubernetes.io/service-account.uid']] } : undefined;
    }
    const isGenerated = (name: string): boolean =>
      ['token', 'dockercfg'].some((sort) => name.startsWith(`${object.name}-${sort}-`)) &&
      !evidence.isHandMadeSecret(object.namespace, name);
    const fields = ['secrets', 'imagePullSecrets'].flatMap((list) =>
      object
        .list(list)
        .flatMap((entry, position) => (isGenerated(textIn(entry, 'name') ?? '') ? [[list, position]] : [])),
    );
    return { owner, fields };
  },
};

const nodePort: Rule = {
  name: 'node-port',
  on: 'none',
  kinds: ['Service.core'],
  find: ({ object }) => ({
    owner: "the API server's port allocator",
    fields: [
      ...object.list('spec', 'ports').map((_, position) => ['spec', 'ports', position, 'nodePort']),
      ['spec', 'healthCheckNodePort'],
    ],
  }),
};

const BOUND_BY_CONTROLLER = 'pv.kubernetes.io/bound-by-controller';

const boundVolume: Rule = {
  name: 'bound-volume',
  on: 'none',
  kinds: ['PersistentVolumeClaim.core', 'PersistentVolume.core'],
  find({ object }) {
    const owner = 'the volume controller';
    // A claimRef's name and namespace reserve the volume, so they stay.
    if (object.kind === 'PersistentVolume')
      return { owner, fields: ['uid', 'resourceVersion'].map((key) => ['spec', 'claimRef', key]) };
    // Without the annotation somebody chose the volume, and the claim would get another, empty one.
    if (object.annotation(BOUND_BY_CONTROLLER) === undefined) return undefined;
    const marks = [BOUND_BY_CONTROLLER, 'pv.kubernetes.io/bind-completed'].map((key) => [...ANNOTATIONS, key]);
    return { owner, fields: [['spec', 'volumeName'], ...marks] };
  },
};

const JOB_LABELS = ['controller-uid', 'job-name'].flatMap((key) => [key, `batch.kubernetes.io/${key}`]);

const jobSelector: Rule = {
  name: 'job-selector',
  on: 'none',
  kinds: ['Job.batch'],
  prunes: true,
  find({ manifest }) {
    if (isTrue(manifest.get('spec', 'manualSelector'))) return undefined;
    const maps = [['spec', 'selector', 'matchLabels'], ['spec', 'template', ...LABELS], LABELS];
    return {
      owner: "the API server's Job defaulting",
      fields: maps.flatMap((map) => JOB_LABELS.map((key) => [...map, key])),
    };
  },
};

const nodeName: Rule = {
  name: 'node-name',
  on: 'none',
  kinds: ['Pod.core'],
  find: () => ({ owner: 'the scheduler', fields: [['spec', 'nodeName']] }),
};

const ownerReferences: Rule = {
  name: 'owner-references',
  on: 'none',
  find: () => ({ owner: "the owner's controller", fields: [['metadata', 'ownerReferences']] }),
};

/** Where two rules claim a field, the first is its owner. */
export const RULES: readonly Rule[] = [
  injectedCaBundle,
  placeholderCaBundle,
  autoscaledReplicas,
  aggregatedRules,
  serverMetadata,
  clusterIp,
  serviceAccountTokens,
  nodePort,
  boundVolume,
  jobSelector,
  nodeName,
  ownerReferences,
];
