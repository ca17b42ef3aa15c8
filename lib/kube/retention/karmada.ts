/** Karmada can divide a workload's replicas among clusters. The manifest's count is then their total, and nobody's but the user's. */
import { LABELS, type Resource } from '../../krm';
import { entriesOf, getIn, isAbsent, type Node, textIn, textOf } from '../../yaml';

export function dividesReplicas(policy: Resource): boolean {
  if (policy.group !== 'policy.karmada.io' || !policy.kind.endsWith('PropagationPolicy')) return false;
  const scheduling = policy.get('spec', 'placement', 'replicaScheduling');
  return !isAbsent(scheduling) && (textIn(scheduling, 'replicaSchedulingType') ?? 'Divided') === 'Divided';
}

/** `matchExpressions` are taken to match, which keeps the count. */
function hasLabels(workload: Resource, selector: Node): boolean {
  const wanted = entriesOf(getIn(selector, ['labelSelector', 'matchLabels']));
  return wanted.every(([key, value]) => workload.text(...LABELS, key) === textOf(value));
}

export function selectsWorkload(policy: Resource, workload: Resource): boolean {
  return policy.list('spec', 'resourceSelectors').some((selector) => {
    const namespace = textIn(selector, 'namespace') ?? (policy.kind === 'PropagationPolicy' ? policy.namespace : '');
    const isInNamespace = namespace === '' || workload.namespace === '' || namespace === workload.namespace;
    const name = textIn(selector, 'name');
    const isNamed = name ? name === workload.name : hasLabels(workload, selector);
    return textIn(selector, 'kind') === workload.kind && isInNamespace && isNamed;
  });
}
