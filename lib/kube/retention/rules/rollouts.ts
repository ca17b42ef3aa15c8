import { ANNOTATIONS, type Resource } from '../../../krm';
import { getIn, itemsOf, textIn } from '../../../yaml';
import { EACH, type FieldPattern } from '../../field-pattern';
import type { Lookup } from '../evidence';
import type { Rule } from '../rule';
import { REPLICAS } from './autoscalers';

const HASH = 'rollouts-pod-template-hash';
const SELECTED_HASH = ['spec', 'selector', HASH];
const MARK = [...ANNOTATIONS, 'argo-rollouts.argoproj.io/managed-by-rollouts'];
const SUBSET_HASH: FieldPattern = ['spec', 'subsets', EACH, 'labels', HASH];
const WEIGHTS = ['http', 'tls', 'tcp'].map((routes): FieldPattern => ['spec', routes, EACH, 'route', EACH, 'weight']);

const SERVICE_FIELDS = [
  ['blueGreen', 'activeService'],
  ['blueGreen', 'previewService'],
  ['canary', 'stableService'],
  ['canary', 'canaryService'],
];

/** What a Rollout writes to, as `Kind/namespace/name`. */
function steeredBy(rollout: Resource): string[] {
  const keys = (kind: string, name: string | undefined, namespace = rollout.namespace): string[] =>
    name ? [`${kind}/${namespace}/${name}`] : [];
  const strategy = rollout.get('spec', 'strategy');
  const istio = getIn(strategy, ['canary', 'trafficRouting', 'istio']);
  const virtualServices = [getIn(istio, ['virtualService']), ...itemsOf(getIn(istio, ['virtualServices']))];
  const workload = rollout.get('spec', 'workloadRef');
  const scalesDown = ['onsuccess', 'progressively'].includes(textIn(workload, 'scaleDown') ?? '');
  return [
    ...SERVICE_FIELDS.flatMap((field) => keys('Service', textIn(strategy, ...field))),
    ...virtualServices.flatMap((each) => {
      // One in another namespace is named as `name.namespace`.
      const [name, namespace] = textIn(each, 'name')?.split('.') ?? [];
      return keys('VirtualService', name, namespace);
    }),
    ...keys('DestinationRule', textIn(istio, 'destinationRule', 'name')),
    ...(scalesDown && textIn(workload, 'kind') === 'Deployment' ? keys('Deployment', textIn(workload, 'name')) : []),
  ];
}

const ROLLOUTS: Lookup = {
  kinds: ['Rollout'],
  keysOf: (rollout) => (rollout.group === 'argoproj.io' ? steeredBy(rollout) : []),
};

export const rollouts: Rule = {
  name: 'rollouts',
  on: 'dormant',
  owner: 'Argo Rollouts',
  evidence: "A Rollout's strategy names it, or its `workloadRef` does with `scaleDown` `onsuccess` or `progressively`",
  fields: {
    'Service.core': [SELECTED_HASH, MARK],
    'VirtualService.networking.istio.io': WEIGHTS,
    'DestinationRule.networking.istio.io': [SUBSET_HASH],
    'Deployment.apps': [REPLICAS],
  },
  needs: [
    { field: SELECTED_HASH, because: 'a selector is applied as a whole', isInAtomic: true },
    { field: MARK, because: 'Rollouts knows its Services by that annotation' },
    ...WEIGHTS.map((field) => ({ field, because: 'Istio refuses weights that total zero', isInAtomic: true as const })),
    { field: SUBSET_HASH, because: 'the list of subsets is applied as a whole', isInAtomic: true },
    { field: REPLICAS, because: 'without the count a pod starts; declare 0 once the migration is over' },
  ],
  find({ manifest, evidence }) {
    const found = evidence.about(manifest, ROLLOUTS);
    const agreed = manifest.text(...REPLICAS) === '0' ? [REPLICAS] : [];
    return found && { owner: found.object.toString(), agreed, caveat: found.caveat };
  },
};
