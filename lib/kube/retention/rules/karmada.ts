/** Karmada can divide a workload's replicas among clusters. The manifest's count is then their total, and nobody's but the user's. */
import { LABELS, type Resource } from '../../../krm';
import { entriesOf, getIn, isAbsent, type Node, textIn, textOf } from '../../../yaml';
import type { Evidence, Lookup } from '../evidence';

function dividesReplicas(policy: Resource): boolean {
  if (policy.group !== 'policy.karmada.io') return false;
  const scheduling = policy.nodeAt('spec', 'placement', 'replicaScheduling');
  return !isAbsent(scheduling) && (textIn(scheduling, 'replicaSchedulingType') ?? 'Divided') === 'Divided';
}

/** `matchExpressions` are taken to match, which keeps the count. */
function hasLabels(workload: Resource, selector: Node): boolean {
  const wanted = entriesOf(getIn(selector, ['labelSelector', 'matchLabels']));
  return wanted.every(([key, value]) => workload.text(...LABELS, key) === textOf(value));
}

function selectsWorkload(policy: Resource, workload: Resource): boolean {
  return policy.list('spec', 'resourceSelectors').some((selector) => {
    const namespace = textIn(selector, 'namespace') ?? (policy.kind === 'PropagationPolicy' ? policy.namespace : '');
    const isInNamespace = namespace === '' || workload.namespace === '' || namespace === workload.namespace;
    const name = textIn(selector, 'name');
    const isNamed = name ? name === workload.name : hasLabels(workload, selector);
    return textIn(selector, 'kind') === workload.kind && isInNamespace && isNamed;
  });
}

/** By the kinds that they select. */
const DIVIDING_POLICIES: Lookup = {
  kinds: ['PropagationPolicy', 'ClusterPropagationPolicy'],
  keysOf: (policy) =>
    dividesReplicas(policy)
      ? policy.list('spec', 'resourceSelectors').flatMap((each) => textIn(each, 'kind') ?? [])
      : [],
};

export function hasDividedReplicas(workload: Resource, evidence: Evidence): boolean {
  // kustomize does not rename the workloads in a policy, so either name may be meant.
  const views = [workload, evidence.inFile];
  const policies = new Set(evidence.all(DIVIDING_POLICIES, workload.kind));
  return [...policies].some((policy) => views.some((view) => selectsWorkload(policy, view)));
}
