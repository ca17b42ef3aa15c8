/** Which routes of a VirtualService, and which subsets of a DestinationRule, a Rollout writes to. */
import type { Resource } from '../../../krm';
import { getIn, itemsOf, type Node, textIn, textOf } from '../../../yaml';

const TRAFFIC_ROUTING = ['spec', 'strategy', 'canary', 'trafficRouting'];
export const DESTINATION_RULE = [...TRAFFIC_ROUTING, 'istio', 'destinationRule'];

interface VirtualServiceRef {
  readonly namespace: string;
  readonly name: string;
  /** The Rollout's entry for it, which names the routes. */
  readonly entry: Node;
}

export function virtualServicesOf(rollout: Resource): VirtualServiceRef[] {
  const single = rollout.nodeAt(...TRAFFIC_ROUTING, 'istio', 'virtualService');
  return [single, ...rollout.list(...TRAFFIC_ROUTING, 'istio', 'virtualServices')].flatMap((entry) => {
    // One in another namespace is named as `name.namespace`.
    const [name, namespace = rollout.namespace] = textIn(entry, 'name')?.split('.') ?? [];
    return entry && name ? { namespace, name, entry } : [];
  });
}

/** A TLS or TCP route goes by the ports and the hosts of all its matches together, in any order. */
function signatureOf(matches: readonly Node[]): string {
  const ports = matches.map((match) => textIn(match, 'port') ?? '0');
  const hosts = matches.flatMap((match) => itemsOf(getIn(match, ['sniHosts'])).map(textOf));
  return JSON.stringify([ports.length > 0 ? ports : ['0'], hosts].map((values) => [...new Set(values)].sort()));
}

/** Where the entry names none, there has to be just one, besides those that Rollouts has added itself. */
export function steeredRoutes(rollout: Resource, entry: Node, list: string, routes: readonly Node[]): readonly Node[] {
  const named = itemsOf(getIn(entry, [list === 'http' ? 'routes' : `${list}Routes`]));
  if (named.length === 0) {
    const added = rollout.list(...TRAFFIC_ROUTING, 'managedRoutes').flatMap((each) => textIn(each, 'name') ?? []);
    const declared = routes.filter((route) => !added.includes(textIn(route, 'name') ?? ''));
    return declared.length === 1 ? declared : [];
  }
  if (list === 'http') {
    return named.flatMap((name) => routes.find((route) => textIn(route, 'name') === textOf(name)) ?? []);
  }
  const signatures = named.map((each) => signatureOf([each]));
  return routes.filter((route) => signatures.includes(signatureOf(itemsOf(getIn(route, ['match'])))));
}

export function steeredSubsets(rollout: Resource, subsets: readonly Node[]): readonly Node[] {
  const names = ['stableSubsetName', 'canarySubsetName'].flatMap((key) => rollout.text(...DESTINATION_RULE, key) ?? []);
  return subsets.filter((subset) => names.includes(textIn(subset, 'name') ?? ''));
}
