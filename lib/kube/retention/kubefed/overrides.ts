/** KubeFed's wrappers are `Federated<Kind>` objects that carry a template, and overrides of it for each cluster. */
import type { Resource } from '../../../krm';
import { entriesOf, getIn, itemsOf, type Node, type Path, pointerTokens, textIn } from '../../../yaml';

export const TEMPLATE: Path = ['spec', 'template'];
export const OVERRIDES: Path = ['spec', 'overrides'];

/** One operation of a JSON Patch. */
export interface ClusterOverride {
  readonly cluster: string;
  /** A JSON Pointer into the template. */
  readonly pointer: string;
  readonly node: Node;
  /** Where it stands in the wrapper. */
  readonly path: Path;
}

/** Those for one cluster, or without `cluster` all. */
export function overridesOf(wrapper: Resource, cluster?: string): ClusterOverride[] {
  const all = wrapper.list(...OVERRIDES).flatMap((override, entry) =>
    itemsOf(getIn(override, ['clusterOverrides'])).map((node, position) => ({
      cluster: textIn(override, 'clusterName') ?? '',
      pointer: textIn(node, 'path') ?? '',
      node,
      path: [...OVERRIDES, entry, 'clusterOverrides', position],
    })),
  );
  return all.filter((override) => cluster === undefined || override.cluster === cluster);
}

/** An override may bring all of `metadata`, all annotations, or one. */
export function annotationsAddedBy({ pointer, node }: ClusterOverride): [string, Node][] {
  const value = getIn(node, ['value']);
  const [field, map, key] = pointerTokens(pointer);
  if (!value || field !== 'metadata' || textIn(node, 'op') === 'remove') return [];
  if (map === undefined) return entriesOf(getIn(value, ['annotations']));
  if (map !== 'annotations') return [];
  return key === undefined ? entriesOf(value) : [[key, value]];
}

/** This goes by the kind alone, since a secret must not leak for want of a FederatedTypeConfig. */
export function federatedSecretFields(object: Resource): Path[] {
  if (object.kind !== 'FederatedSecret') return [];
  const ofData = overridesOf(object).filter(({ pointer }) => !pointer.startsWith('/metadata/'));
  return [[...TEMPLATE, 'data'], [...TEMPLATE, 'stringData'], ...ofData.map(({ path }) => path)];
}
