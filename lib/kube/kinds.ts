/** What can be known about a kind without a cluster. */
import { formatTypeName, once, parseTypeName, type Resource } from '../krm';
import { BUILTIN_KINDS } from './builtin-kinds';
import type { GroupKind } from './object-id';

export interface Kind extends GroupKind {
  readonly plural: string;
  readonly namespaced: boolean;
}

export const CONFIG_CONNECTOR = '.cnrm.cloud.google.com';

/** Whether Config Connector keeps a cloud resource for each object of the group. Its operator's groups only set it up. */
export function isCloudGroup(group: string): boolean {
  return group.endsWith(CONFIG_CONNECTOR) && !`.${group}`.endsWith(`.core${CONFIG_CONNECTOR}`);
}

export const builtinKinds = once((): Kind[] =>
  BUILTIN_KINDS.trim()
    .split('\n')
    .map((line) => {
      const [name = '', plural = '', scope] = line.split(' ');
      const { kind, group = '' } = parseTypeName(name);
      return { group, kind, plural, namespaced: scope === 'Namespaced' };
    }),
);

export function isBuiltin({ group, kind }: GroupKind): boolean {
  return builtinKinds().some((each) => each.kind === kind && each.group === group);
}

export function isCrd(resource: Resource): boolean {
  return resource.is('apiextensions.k8s.io', 'CustomResourceDefinition');
}

export function kindDefinedBy(crd: Resource): Kind {
  return {
    group: crd.text('spec', 'group') ?? '',
    kind: crd.text('spec', 'names', 'kind') ?? '',
    plural: crd.text('spec', 'names', 'plural') ?? '',
    namespaced: crd.text('spec', 'scope') !== 'Cluster',
  };
}

/** Groups with cluster-scoped kinds only, whose CRDs are seldom in a package. */
const CLUSTER_SCOPED_GROUPS = [
  // Config Sync's Repo, its selectors and the like.
  'configmanagement.gke.io',
  // Gatekeeper makes a kind of constraint from each template.
  'templates.gatekeeper.sh',
  'constraints.gatekeeper.sh',
];

/** The built-in kinds and those that the package's CRDs define. */
export class KnownKinds {
  private readonly byName: ReadonlyMap<string, Kind>;

  constructor(items: readonly Resource[]) {
    const kinds = [...items.filter(isCrd).map(kindDefinedBy), ...builtinKinds()];
    this.byName = new Map(kinds.map((kind) => [formatTypeName(kind), kind]));
  }

  get all(): Kind[] {
    return [...this.byName.values()];
  }

  /** Undefined for a kind that is not known. */
  isNamespaced({ group, kind }: GroupKind): boolean | undefined {
    const known = this.byName.get(formatTypeName({ group, kind }));
    if (!known && CLUSTER_SCOPED_GROUPS.includes(group)) return false;
    if (known || !group.endsWith(CONFIG_CONNECTOR)) return known?.namespaced;
    // Every Config Connector resource is namespaced, but some of its operator's own kinds are not.
    if (group === `customize.core${CONFIG_CONNECTOR}`) return kind.startsWith('Namespaced');
    return kind !== 'ConfigConnector';
  }
}
