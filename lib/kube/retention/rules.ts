/** The built-in rules. Each names an owner and its fields, and claims nothing without evidence. */
import { ANNOTATIONS, LABELS, type Resource } from '../../krm';
import { isAbsent, isTrue, type Path, textOf } from '../../yaml';
import { LAST_APPLIED } from '../keys';
import { injectedCaBundle, placeholderCaBundle } from './ca-bundle';
import { EACH } from '../field-pattern';
import { AS_DESCRIBED, type Hazard, type Rule } from './rule';
import { SERVER_FIELDS } from './server-fields';

const autoscaledReplicas: Rule = {
  name: 'autoscaled-replicas',
  on: 'all',
  owner: 'an autoscaler',
  evidence:
    "An HPA or KEDA ScaledObject targets it, it is not 0, and no Karmada policy divides it. A CRD's scale subresource may name another path",
  fields: { '*': [['spec', 'replicas']] },
  hazard: { harm: 'drops the workload to one pod' },
  kubefedSwitch: 'retainReplicas',
  find({ manifest, evidence, isRetained }) {
    const found = evidence.autoscalerOf(manifest);
    if (!found || evidence.hasDividedReplicas(manifest)) return undefined;
    const path = evidence.replicasPath(manifest);
    // Zero pauses an autoscaler, and the workload would start without it.
    const paused = manifest.text(...path) === '0' && !isRetained(path);
    return paused ? undefined : { owner: found.autoscaler.toString(), fields: [path], caveat: found.caveat };
  },
};

const aggregatedRules: Rule = {
  name: 'aggregated-rules',
  on: 'all',
  owner: 'the ClusterRole aggregation controller',
  evidence: '`aggregationRule`',
  fields: { 'ClusterRole.rbac.authorization.k8s.io': [['rules']] },
  find: ({ manifest }) => (isAbsent(manifest.get('aggregationRule')) ? undefined : AS_DESCRIBED),
};

const serverMetadata: Rule = {
  name: 'server-metadata',
  on: 'all',
  owner: 'the API server and its controllers',
  fields: {
    '*': [...SERVER_FIELDS, [...ANNOTATIONS, LAST_APPLIED], [...ANNOTATIONS, 'deployment.kubernetes.io/revision']],
  },
  perStoredObject: true,
};

function isHeadless(service: Resource): boolean {
  const addresses = [service.get('spec', 'clusterIP'), ...service.list('spec', 'clusterIPs')];
  return addresses.some((address) => textOf(address) === 'None');
}

const clusterIp: Rule = {
  name: 'cluster-ip',
  on: 'exported',
  owner: "the API server's IP allocator",
  evidence: 'It is not `None`',
  fields: {
    'Service.core': [
      ['spec', 'clusterIP'],
      ['spec', 'clusterIPs'],
    ],
  },
  find: ({ manifest, object }) => (isHeadless(manifest) || isHeadless(object) ? undefined : AS_DESCRIBED),
};

const serviceAccountTokens: Rule = {
  name: 'service-account-tokens',
  on: 'exported',
  owner: 'the token controller',
  evidence:
    'An entry is named `<name>-token-*` or `<name>-dockercfg-*` and is no hand-made Secret; a Secret is a token',
  fields: {
    'ServiceAccount.core': [
      ['secrets', EACH],
      ['imagePullSecrets', EACH],
    ],
    'Secret.core': [['data'], [...ANNOTATIONS, 'kubernetes.io/service-account.uid']],
  },
  prunes: true,
  find({ object, evidence }, placesIn) {
    if (object.kind === 'Secret') {
      return object.text('type') === 'kubernetes.io/service-account-token' ? AS_DESCRIBED : undefined;
    }
    const isGenerated = (secret: string): boolean =>
      ['token', 'dockercfg'].some((sort) => secret.startsWith(`${object.name}-${sort}-`)) &&
      !evidence.isHandMadeSecret(object.namespace, secret);
    return { fields: placesIn(object).filter((entry) => isGenerated(object.text(...entry, 'name') ?? '')) };
  },
};

const nodePort: Rule = {
  name: 'node-port',
  on: 'none',
  owner: "the API server's port allocator",
  fields: {
    'Service.core': [
      ['spec', 'ports', EACH, 'nodePort'],
      ['spec', 'healthCheckNodePort'],
    ],
  },
};

const BOUND_BY_CONTROLLER = 'pv.kubernetes.io/bound-by-controller';

const boundVolume: Rule = {
  name: 'bound-volume',
  on: 'none',
  owner: 'the volume controller',
  evidence: `For a claim, \`${BOUND_BY_CONTROLLER}\``,
  fields: {
    'PersistentVolumeClaim.core': [
      ['spec', 'volumeName'],
      [...ANNOTATIONS, BOUND_BY_CONTROLLER],
      [...ANNOTATIONS, 'pv.kubernetes.io/bind-completed'],
    ],
    // A claimRef's name and namespace reserve the volume, so they stay.
    'PersistentVolume.core': [
      ['spec', 'claimRef', 'uid'],
      ['spec', 'claimRef', 'resourceVersion'],
    ],
  },
  find({ object }) {
    // Without the annotation somebody chose the volume, and the claim would get another, empty one.
    const isChosen = object.kind === 'PersistentVolumeClaim' && object.annotation(BOUND_BY_CONTROLLER) === undefined;
    return isChosen ? undefined : AS_DESCRIBED;
  },
};

const JOB_LABELS = ['controller-uid', 'job-name'].flatMap((key) => [key, `batch.kubernetes.io/${key}`]);
const JOB_LABEL_MAPS = [['spec', 'selector', 'matchLabels'], ['spec', 'template', ...LABELS], LABELS];

const jobSelector: Rule = {
  name: 'job-selector',
  on: 'none',
  owner: "the API server's Job defaulting",
  evidence: 'No `manualSelector`',
  fields: { 'Job.batch': JOB_LABEL_MAPS.flatMap((map) => JOB_LABELS.map((key) => [...map, key])) },
  prunes: true,
  find: ({ manifest }) => (isTrue(manifest.get('spec', 'manualSelector')) ? undefined : AS_DESCRIBED),
};

const nodeName: Rule = {
  name: 'node-name',
  on: 'none',
  owner: 'the scheduler',
  fields: { 'Pod.core': [['spec', 'nodeName']] },
};

const ownerReferences: Rule = {
  name: 'owner-references',
  on: 'none',
  owner: "the owner's controller",
  fields: { '*': [['metadata', 'ownerReferences']] },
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

/** The hazard of a field that a user has named: that of a built-in rule for fields of the same name. */
export function hazardByFieldName(path: Path): Hazard | undefined {
  const hasSuchField = ({ fields }: Rule): boolean =>
    Object.values(fields).some((patterns) => patterns.some((pattern) => pattern.at(-1) === path.at(-1)));
  return RULES.find((rule) => rule.hazard && hasSuchField(rule))?.hazard;
}
