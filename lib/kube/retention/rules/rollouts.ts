import { ANNOTATIONS, type Resource, some } from '../../../krm';
import { type Path, textIn } from '../../../yaml';
import { EACH, type FieldPattern } from '../../field-pattern';
import { type Lookup, lookupKeysOf, namesOf } from '../evidence';
import { REPLICAS } from '../pods';
import type { NeededField, Rule, RuleContext } from '../rule';
import { DESTINATION_RULE, steeredRoutes, steeredSubsets, virtualServicesOf } from './rollouts-istio';

const HASH = 'rollouts-pod-template-hash';
const SELECTED_HASH = ['spec', 'selector', HASH];
const MARK = [...ANNOTATIONS, 'argo-rollouts.argoproj.io/managed-by-rollouts'];
const SUBSET_HASH: FieldPattern = ['spec', 'subsets', EACH, 'labels', HASH];
const WEIGHTS = ['http', 'tls', 'tcp'].map((routes): FieldPattern => ['spec', routes, EACH, 'route', EACH, 'weight']);

const NEEDS_OF_SERVICE: readonly NeededField[] = [
  { field: SELECTED_HASH, reason: 'A selector is applied as a whole.', isInAtomic: true },
  { field: MARK, reason: 'Rollouts knows its Services by that annotation.' },
];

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
  const strategy = rollout.nodeAt('spec', 'strategy');
  const workload = rollout.nodeAt('spec', 'workloadRef');
  const scalesDown = ['onsuccess', 'progressively'].includes(textIn(workload, 'scaleDown') ?? '');
  return [
    ...SERVICE_FIELDS.flatMap((field) => keys('Service', textIn(strategy, ...field))),
    ...virtualServicesOf(rollout).flatMap(({ name, namespace }) => keys('VirtualService', name, namespace)),
    ...keys('DestinationRule', rollout.text(...DESTINATION_RULE, 'name')),
    ...(scalesDown && textIn(workload, 'kind') === 'Deployment' ? keys('Deployment', textIn(workload, 'name')) : []),
  ];
}

const ROLLOUTS: Lookup = {
  kinds: ['Rollout'],
  keysOf: (rollout) => (rollout.group === 'argoproj.io' ? steeredBy(rollout) : []),
};

/** Whether the Rollout writes to this place: in a list, only to the elements that it names. */
function steers(rollout: Resource, { manifest, object }: RuleContext, [, list, position]: Path): boolean {
  if (typeof list !== 'string' || typeof position !== 'number') return true;
  const elements = object.list('spec', list);
  const steered =
    list === 'subsets'
      ? steeredSubsets(rollout, elements)
      : virtualServicesOf(rollout)
          .filter(({ namespace, name }) => namespace === manifest.namespace && namesOf(manifest).includes(name))
          .flatMap(({ entry }) => steeredRoutes(rollout, entry, list, elements));
  return steered.some((element) => element === elements[position]);
}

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
    ...NEEDS_OF_SERVICE,
    ...WEIGHTS.map((field) => ({ field, reason: 'Istio refuses weights that total zero.', isInAtomic: true as const })),
    { field: SUBSET_HASH, reason: 'The list of subsets is applied as a whole.', isInAtomic: true },
    { field: REPLICAS, reason: 'Without the count a pod starts; declare 0 once the migration is over.' },
  ],
  find(context, placesIn) {
    const { manifest, object, evidence } = context;
    const nearest = evidence.about(manifest, ROLLOUTS);
    if (!nearest) return undefined;
    // Several Rollouts may share a VirtualService, each with its own routes.
    const inNamespace = evidence.eachUnder(ROLLOUTS, lookupKeysOf(manifest));
    const found = inNamespace.length > 0 ? inNamespace : [nearest];
    return {
      owner: some(found.map((each) => each.object.toString())),
      fields: placesIn(object).filter((path) => found.some((each) => steers(each.object, context, path))),
      agreed: manifest.text(...REPLICAS) === '0' ? [REPLICAS] : [],
      caveat: found[0]?.caveat,
    };
  },
};

export function pingPongServicesOf(rollout: Resource): string[] {
  const pingPong = rollout.nodeAt('spec', 'strategy', 'canary', 'pingPong');
  return ['pingService', 'pongService'].flatMap((key) => textIn(pingPong, key) ?? []);
}

const PING_PONG_ROLLOUTS: Lookup = {
  kinds: ['Rollout'],
  keysOf: (rollout) =>
    rollout.group === 'argoproj.io'
      ? pingPongServicesOf(rollout).map((name) => `Service/${rollout.namespace}/${name}`)
      : [],
};

export const rolloutsPingPong: Rule = {
  name: 'rollouts-ping-pong',
  on: 'dormant',
  owner: 'Argo Rollouts',
  evidence: "A Rollout's `pingPong` names it",
  fields: { 'Service.core': [SELECTED_HASH, MARK] },
  needs: NEEDS_OF_SERVICE,
  find({ manifest, evidence }) {
    const found = evidence.about(manifest, PING_PONG_ROLLOUTS);
    return found && { owner: found.object.toString(), caveat: found.caveat };
  },
};
