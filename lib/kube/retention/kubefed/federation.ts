/** Which types are KubeFed's wrappers, and what each wrapper stands for. */
import { formatTypeName, groupBy, groupOf, Resource } from '../../../krm';
import { entriesOf, Mapping, toMapping } from '../../../yaml';
import { builtinKinds } from '../../kinds';
import type { GroupKind } from '../../object-id';
import { TEMPLATE } from './overrides';

const WRAPPER_PREFIX = 'Federated';

export function isTypeConfig(resource: Resource): boolean {
  return resource.is('core.kubefed.io', 'FederatedTypeConfig');
}

function typeIn(config: Resource, field: 'targetType' | 'federatedType'): GroupKind {
  return { group: config.text('spec', field, 'group') ?? '', kind: config.text('spec', field, 'kind') ?? '' };
}

/** Without a FederatedTypeConfig, the wrapper's name gives the kind, and its template or a built-in kind the group. */
function conventionalType(wrapper: Resource): GroupKind | undefined {
  if (wrapper.group !== 'types.kubefed.io' || !wrapper.kind.startsWith(WRAPPER_PREFIX)) return undefined;
  const kind = wrapper.kind.slice(WRAPPER_PREFIX.length);
  const apiVersion = wrapper.text(...TEMPLATE, 'apiVersion');
  if (apiVersion !== undefined) return { kind, group: groupOf(apiVersion) };
  return { kind, group: builtinKinds().find((each) => each.kind === kind)?.group ?? '' };
}

export class Federation {
  private readonly targetTypes: ReadonlyMap<string, GroupKind>;
  /** Under both of the types that each names. */
  private readonly typeConfigs: ReadonlyMap<string, { config: Resource }[]>;

  constructor(items: readonly Resource[]) {
    const configs = items.filter(isTypeConfig).map((config) => ({
      config,
      wrapper: formatTypeName(typeIn(config, 'federatedType')),
      target: typeIn(config, 'targetType'),
    }));
    this.targetTypes = new Map(configs.map(({ wrapper, target }) => [wrapper, target]));
    const named = configs.flatMap(({ config, wrapper, target }) =>
      [wrapper, formatTypeName(target)].map((type) => ({ config, type })),
    );
    this.typeConfigs = groupBy(named, ({ type }) => type);
  }

  typeConfigsOf(resource: Resource): Resource[] {
    if (this.typeConfigs.size === 0) return [];
    return (this.typeConfigs.get(formatTypeName(resource)) ?? []).map(({ config }) => config);
  }

  /** The object that a wrapper stands for, with the template's fields at their own paths; undefined for no wrapper. */
  unwrap(wrapper: Resource): Resource | undefined {
    const configured = this.targetTypes.size > 0 ? this.targetTypes.get(formatTypeName(wrapper)) : undefined;
    const type = configured ?? conventionalType(wrapper);
    if (!type) return undefined;
    const typeFields = toMapping({ apiVersion: type.group === '' ? 'v1' : `${type.group}/v1`, kind: type.kind });
    const node = Mapping.of([...entriesOf(wrapper.nodeAt(...TEMPLATE)), ...typeFields.entries()]);
    const object = new Resource(node, () => wrapper.location);
    object.set(['metadata', 'name'], wrapper.name);
    // A FederatedNamespace lives inside the Namespace that it stands for.
    if (wrapper.namespace !== '' && type.kind !== 'Namespace') object.set(['metadata', 'namespace'], wrapper.namespace);
    return object;
  }
}
