/** The rules for values that Kubernetes picks when a manifest leaves them out. People also set them on purpose. */
import { ANNOTATIONS, LABELS, type Resource } from '../../../krm';
import { isTrue, textOf } from '../../../yaml';
import { EACH } from '../../field-pattern';
import { isExported, SECRETS } from '../evidence';
import { AS_DESCRIBED, type Rule } from '../rule';

function isHeadless(service: Resource): boolean {
  const addresses = [service.nodeAt('spec', 'clusterIP'), ...service.list('spec', 'clusterIPs')];
  return addresses.some((address) => textOf(address) === 'None');
}

export const clusterIp: Rule = {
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

export const serviceAccountTokens: Rule = {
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
      evidence.all(SECRETS, `${object.namespace}/${secret}`).every(isExported);
    return { fields: placesIn(object).filter((entry) => isGenerated(object.text(...entry, 'name') ?? '')) };
  },
};

export const nodePort: Rule = {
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

export const boundVolume: Rule = {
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

export const jobSelector: Rule = {
  name: 'job-selector',
  on: 'none',
  owner: "the API server's Job defaulting",
  evidence: 'No `manualSelector`',
  fields: { 'Job.batch': JOB_LABEL_MAPS.flatMap((map) => JOB_LABELS.map((key) => [...map, key])) },
  prunes: true,
  find: ({ manifest }) => (isTrue(manifest.nodeAt('spec', 'manualSelector')) ? undefined : AS_DESCRIBED),
};

export const nodeName: Rule = {
  name: 'node-name',
  on: 'none',
  owner: 'the scheduler',
  fields: { 'Pod.core': [['spec', 'nodeName']] },
};
