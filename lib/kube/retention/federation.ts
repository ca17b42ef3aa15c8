/** KubeFed's wrappers: `Federated<Kind>` objects that carry a template and patches per cluster. */
import { formatTypeName, Resource } from '../../krm';
import {
  entriesOf,
  getIn,
  isTrue,
  itemsOf,
  Mapping,
  type Node,
  type Path,
  pointerTokens,
  textIn,
  toMapping,
} from '../../yaml';
import { builtinKinds, type Kind } from '../kinds';

export const TEMPLATE: Path = ['spec', 'template'];
export const OVERRIDES: Path = ['spec', 'overrides'];
export const RETAIN_REPLICAS: Path = ['spec', 'retainReplicas'];

type Type = Pick<Kind, 'group' | 'kind'>;

export interface Patch {
  readonly cluster: string;
  /** A JSON Pointer into the template. */
  readonly pointer: string;
  readonly node: Node;
  /** Where the patch stands in the wrapper. */
  readonly path: Path;
}

export function isTypeConfig(resource: Resource): boolean {
  return resource.is('core.kubefed.io', 'FederatedTypeConfig');
}

export function retainsReplicas(wrapper: Resource): boolean {
  return isTrue(wrapper.get(...RETAIN_REPLICAS));
}

export function typeIn(config: Resource, field: 'targetType' | 'federatedType'): Type {
  return { group: config.text('spec', field, 'group') ?? '', kind: config.text('spec', field, 'kind') ?? '' };
}

export function patchesOf(wrapper: Resource): Patch[] {
  return wrapper.list(...OVERRIDES).flatMap((override, entry) =>
    itemsOf(getIn(override, ['clusterOverrides'])).map((node, position) => ({
      cluster: textIn(override, 'clusterName') ?? '',
      pointer: textIn(node, 'path') ?? '',
      node,
      path: [...OVERRIDES, entry, 'clusterOverrides', position],
    })),
  );
}

/** The clusters that the wrapper is placed in by name. */
export function placedClusters(wrapper: Resource): string[] {
  return wrapper.list('spec', 'placement', 'clusters').flatMap((cluster) => textIn(cluster, 'name') ?? []);
}

function annotationsAddedBy({ pointer, node }: Patch): [string, Node][] {
  const value = getIn(node, ['value']);
  const [metadata, annotations, key] = pointerTokens(pointer);
  if (!value || metadata !== 'metadata' || textIn(node, 'op') === 'remove') return [];
  if (annotations === undefined) return entriesOf(getIn(value, ['annotations']));
  if (annotations !== 'annotations') return [];
  return key === undefined ? entriesOf(value) : [[key, value]];
}

/** The annotations that the object has in one cluster, or without `cluster` in any. */
export function annotationsIn(wrapper: Resource, cluster?: string): Mapping {
  const patches = patchesOf(wrapper).filter((patch) => cluster === undefined || patch.cluster === cluster);
  const own = entriesOf(wrapper.get(...TEMPLATE, 'metadata', 'annotations'));
  return Mapping.of([...own, ...patches.flatMap(annotationsAddedBy)]);
}

export class Federation {
  private readonly targetTypes: ReadonlyMap<string, Type>;

  constructor(items: readonly Resource[]) {
    this.targetTypes = new Map(
      items
        .filter(isTypeConfig)
        .map((config) => [formatTypeName(typeIn(config, 'federatedType')), typeIn(config, 'targetType')]),
    );
  }

  private targetType(wrapper: Resource): Type | undefined {
    const configured = this.targetTypes.size > 0 ? this.targetTypes.get(formatTypeName(wrapper)) : undefined;
    if (configured || wrapper.group !== 'types.kubefed.io' || !wrapper.kind.startsWith('Federated')) return configured;
    const kind = wrapper.kind.slice('Federated'.length);
    const stated = wrapper.text(...TEMPLATE, 'apiVersion')?.replace(/\/?[^/]*$/, '');
    return { kind, group: stated ?? builtinKinds().find((each) => each.kind === kind)?.group ?? '' };
  }

  /** The object that a wrapper stands for, with the template's fields at their own paths; undefined for no wrapper. */
  unwrap(wrapper: Resource): Resource | undefined {
    const type = this.targetType(wrapper);
    if (!type) return undefined;
    const template = wrapper.get(...TEMPLATE);
    const identity = toMapping({ apiVersion: type.group === '' ? 'v1' : `${type.group}/v1`, kind: type.kind });
    const object = new Resource(Mapping.of([...entriesOf(template), ...identity.entries()]), wrapper.locate);
    object.set(['metadata', 'name'], wrapper.name);
    // A FederatedNamespace lives inside the Namespace that it stands for.
    if (wrapper.namespace !== '' && type.kind !== 'Namespace') object.set(['metadata', 'namespace'], wrapper.namespace);
    return object;
  }
}
