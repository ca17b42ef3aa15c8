/** The rules for what the API server and Kubernetes' own controllers keep up to date. */
import { ANNOTATIONS } from '../../../krm';
import { isAbsent } from '../../../yaml';
import { EACH, type FieldPattern } from '../../field-pattern';
import { LAST_APPLIED } from '../../keys';
import { inPods } from '../pods';
import { AS_DESCRIBED, type Rule } from '../rule';
import { SERVER_FIELDS } from '../server-fields';

const NO_FIGHT = 'Syncers do not fight over these fields.';

export const aggregatedRules: Rule = {
  name: 'aggregated-rules',
  on: 'all',
  owner: 'the ClusterRole aggregation controller',
  evidence: '`aggregationRule`',
  fields: { 'ClusterRole.rbac.authorization.k8s.io': [['rules']] },
  find: ({ manifest }) => (isAbsent(manifest.nodeAt('aggregationRule')) ? undefined : AS_DESCRIBED),
};

export const serverMetadata: Rule = {
  name: 'server-metadata',
  on: 'all',
  owner: 'the API server and its controllers',
  fields: {
    '*': [...SERVER_FIELDS, [...ANNOTATIONS, LAST_APPLIED], [...ANNOTATIONS, 'deployment.kubernetes.io/revision']],
  },
  ignoringIsPointless: NO_FIGHT,
  neverRetained: true,
  perStoredObject: true,
};

export const ownerReferences: Rule = {
  name: 'owner-references',
  on: 'none',
  owner: "the owner's controller",
  fields: { '*': [['metadata', 'ownerReferences']] },
};

const CREATED = ['metadata', 'creationTimestamp'];
const OF_EPHEMERAL_CLAIMS: FieldPattern = ['spec', 'volumes', EACH, 'ephemeral', 'volumeClaimTemplate', ...CREATED];
const IN_POD_TEMPLATES = inPods([CREATED, OF_EPHEMERAL_CLAIMS]);

/** The fields of the type's pod template, and those of its other templates. */
function withPodTemplate(type: string, ...others: FieldPattern[]): Rule['fields'] {
  return { [type]: [...(IN_POD_TEMPLATES[type] ?? []), ...others] };
}

export const templateMetadata: Rule = {
  name: 'template-metadata',
  on: 'dormant',
  owner: 'the API server',
  fields: {
    ...IN_POD_TEMPLATES,
    ...withPodTemplate(
      'StatefulSet.apps',
      ['spec', 'volumeClaimTemplates', EACH, ...CREATED],
      ['spec', 'volumeClaimTemplates', EACH, 'status'],
    ),
    ...withPodTemplate('CronJob.batch', ['spec', 'jobTemplate', ...CREATED]),
    'PodTemplate.core': [['template', ...CREATED]],
    // A Pod's own timestamp is server-metadata's.
    'Pod.core': [OF_EPHEMERAL_CLAIMS],
  },
  ignoringIsPointless: NO_FIGHT,
  isCosmetic: true,
  neverRetained: true,
  prunes: true,
};
