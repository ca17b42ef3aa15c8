/** The rule for the routes whose weights a Rollout sets through its Gateway API plugin. */
import { type Resource, some } from '../../../krm';
import { child, isAbsent, itemsOf, type Node, textIn } from '../../../yaml';
import { EACH, type FieldPattern } from '../../field-pattern';
import { isSelectedBy } from '../../label-selector';
import { type Lookup, lookupKeysOf } from '../evidence';
import type { Rule } from '../rule';
import { pingPongServicesOf } from './rollouts';

const CANARY = ['spec', 'strategy', 'canary'];
const PLUGIN = [...CANARY, 'trafficRouting', 'plugins', 'argoproj-labs/gatewayAPI'];
const WEIGHT: FieldPattern = ['spec', 'rules', EACH, 'backendRefs', EACH, 'weight'];
const KINDS = ['HTTPRoute', 'GRPCRoute', 'TCPRoute', 'TLSRoute'];

/** In a lookup key, in place of the name of a route that is found by its labels. */
const ANY_NAME = '*';

interface SteeredRoutes {
  readonly namespace: string;
  readonly names: readonly string[];
  readonly selector: Node | undefined;
}

/** For an HTTPRoute the plugin's settings are `httpRoute`, `httpRoutes` and `httpRouteSelector`, and so on. */
function routesOf(rollout: Resource, kind: string): SteeredRoutes {
  const plugin = rollout.nodeAt(...PLUGIN);
  const setting = kind.toLowerCase().replace('route', 'Route');
  const listed = itemsOf(child(plugin, `${setting}s`)).map((route) => textIn(route, 'name'));
  const selector = child(plugin, `${setting}Selector`);
  return {
    namespace: textIn(plugin, 'namespace') ?? rollout.namespace,
    names: [textIn(plugin, setting), ...listed].flatMap((name) => name ?? []),
    selector: isAbsent(selector) ? undefined : selector,
  };
}

function keysFor(rollout: Resource, kind: string): string[] {
  const { namespace, names, selector } = routesOf(rollout, kind);
  return [...names, ...(selector ? [ANY_NAME] : [])].map((name) => `${kind}/${namespace}/${name}`);
}

const ROLLOUTS: Lookup = {
  kinds: ['Rollout'],
  keysOf: (rollout) => (rollout.group === 'argoproj.io' ? KINDS.flatMap((kind) => keysFor(rollout, kind)) : []),
};

function steers(rollout: Resource, route: Resource): boolean {
  const { selector } = routesOf(rollout, route.kind);
  const isNamed = lookupKeysOf(route).some((key) => keysFor(rollout, route.kind).includes(key));
  return isNamed || (selector !== undefined && isSelectedBy(selector, route));
}

function backendsOf(rollout: Resource): string[] {
  const pingPong = pingPongServicesOf(rollout);
  if (pingPong.length > 0) return pingPong;
  return ['stableService', 'canaryService'].flatMap((key) => rollout.text(...CANARY, key) ?? []);
}

export const rolloutsGatewayApi: Rule = {
  name: 'rollouts-gateway-api',
  on: 'dormant',
  owner: 'Argo Rollouts',
  evidence: "A Rollout's Gateway API plugin names or selects it, and the backend is a Service of that Rollout",
  fields: Object.fromEntries(KINDS.map((kind) => [`${kind}.gateway.networking.k8s.io`, [WEIGHT]])),
  needs: [{ field: WEIGHT, reason: 'Without weights, the canary gets half of the traffic.', isInAtomic: true }],
  find({ manifest, object, evidence }, placesIn) {
    const keys = [...lookupKeysOf(manifest), `${manifest.kind}/${manifest.namespace}/${ANY_NAME}`];
    const found = evidence.eachUnder(ROLLOUTS, keys, (rollout) => steers(rollout, manifest));
    if (found.length === 0) return undefined;
    const backends = found.flatMap((each) => backendsOf(each.object));
    return {
      owner: some(found.map((each) => each.object.toString())),
      fields: placesIn(object).filter((weight) => backends.includes(object.text(...weight.slice(0, -1), 'name') ?? '')),
      caveat: found[0]?.caveat,
    };
  },
};
