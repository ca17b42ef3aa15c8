/** The rules for what the API server and Kubernetes' own controllers keep up to date. */
import { ANNOTATIONS } from '../../../krm';
import { isAbsent } from '../../../yaml';
import { LAST_APPLIED } from '../../keys';
import { AS_DESCRIBED, type Rule } from '../rule';
import { SERVER_FIELDS } from '../server-fields';

export const aggregatedRules: Rule = {
  name: 'aggregated-rules',
  on: 'all',
  owner: 'the ClusterRole aggregation controller',
  evidence: '`aggregationRule`',
  fields: { 'ClusterRole.rbac.authorization.k8s.io': [['rules']] },
  find: ({ manifest }) => (isAbsent(manifest.get('aggregationRule')) ? undefined : AS_DESCRIBED),
};

export const serverMetadata: Rule = {
  name: 'server-metadata',
  on: 'all',
  owner: 'the API server and its controllers',
  fields: {
    '*': [...SERVER_FIELDS, [...ANNOTATIONS, LAST_APPLIED], [...ANNOTATIONS, 'deployment.kubernetes.io/revision']],
  },
  ignoringIsPointless: 'syncers do not fight over these fields',
  neverRetained: true,
  perStoredObject: true,
};

export const ownerReferences: Rule = {
  name: 'owner-references',
  on: 'none',
  owner: "the owner's controller",
  fields: { '*': [['metadata', 'ownerReferences']] },
};
