import { ANNOTATIONS, type Resource } from '../../../krm';
import type { Lookup } from '../evidence';
import { REPLICAS } from '../pods';
import type { NeededField, Rule } from '../rule';
import { needsOfCount, ONE_POD } from './autoscalers';

const SCALE_TO_ZERO = ['spec', 'template', 'spec', 'nodeSelector', 'flagger.app/scale-to-zero'];
const OF_APEX_SERVICE = [
  ['spec', 'selector'],
  ['spec', 'ports'],
];

/** What a Canary writes to, as `Kind/namespace/name`: its target, and the Service that clients call. */
function steeredBy(canary: Resource): string[] {
  const kind = canary.text('spec', 'targetRef', 'kind');
  const target = canary.text('spec', 'targetRef', 'name');
  if (!target || (kind !== 'Deployment' && kind !== 'DaemonSet')) return [];
  const service = canary.text('spec', 'service', 'name') ?? '';
  return [`${kind}/${canary.namespace}/${target}`, `Service/${canary.namespace}/${service || target}`];
}

const CANARIES: Lookup = {
  kinds: ['Canary'],
  keysOf: (canary) => (canary.group === 'flagger.app' ? steeredBy(canary) : []),
};

const NEEDS: readonly NeededField[] = [
  { field: REPLICAS, reason: 'A Canary without an autoscalerRef takes its size from it.' },
  { field: SCALE_TO_ZERO, reason: 'A node selector is applied as a whole.', isInAtomic: true },
  ...OF_APEX_SERVICE.map((field) => ({
    field,
    reason: 'A Service is useless without it; better leave the Service out, as Flagger makes it.',
  })),
];

export const flagger: Rule = {
  name: 'flagger',
  on: 'dormant',
  owner: 'Flagger',
  evidence: 'A Canary targets it, or it is the Service of one',
  fields: { 'Deployment.apps': [REPLICAS], 'DaemonSet.apps': [SCALE_TO_ZERO], 'Service.core': OF_APEX_SERVICE },
  needs: NEEDS,
  hazard: ONE_POD,
  scales: true,
  find({ manifest, evidence }) {
    const found = evidence.about(manifest, CANARIES);
    if (!found) return undefined;
    const { object: canary, caveat } = found;
    const isAutoscaled = manifest.kind === 'Deployment' && Boolean(canary.text('spec', 'autoscalerRef', 'name'));
    return { owner: canary.toString(), needs: isAutoscaled ? needsOfCount(manifest) : NEEDS, caveat };
  },
};

const KNATIVE_CANARIES: Lookup = {
  kinds: ['Canary'],
  keysOf(canary) {
    const target = (key: string): string => canary.text('spec', 'targetRef', key) ?? '';
    const isKnative = target('apiVersion') === 'serving.knative.dev/v1' && target('kind') === 'Service';
    return canary.group === 'flagger.app' && isKnative ? [`Service/${canary.namespace}/${target('name')}`] : [];
  },
};

export const flaggerKnative: Rule = {
  name: 'flagger-knative',
  on: 'dormant',
  owner: 'Flagger',
  evidence: 'A Canary targets this Knative Service',
  fields: {
    'Service.serving.knative.dev': [
      ['spec', 'traffic'],
      [...ANNOTATIONS, 'flagger.app/primary-revision'],
    ],
  },
  hazard: { harm: "the next apply erases Flagger's routing" },
  find({ manifest, evidence }) {
    const found = evidence.about(manifest, KNATIVE_CANARIES);
    return found && { owner: found.object.toString(), caveat: found.caveat };
  },
};
