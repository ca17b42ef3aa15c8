/** What makes two objects the same one, and which object on a cluster a manifest means. */
import { groupBy } from '../krm';
import { isCiphertext } from './sops';

export interface ObjectId {
  readonly group: string;
  readonly kind: string;
  /** '' for a cluster-scoped object. */
  readonly namespace: string;
  readonly name: string;
}

export type GroupKind = Pick<ObjectId, 'group' | 'kind'>;

/** Sorts as group, kind, namespace and name do. */
export function idKey({ group, kind, namespace, name }: ObjectId): string {
  return [group, kind, namespace, name].join('\0');
}

export function withoutNamespace({ group, kind, name }: ObjectId): ObjectId {
  return { group, kind, namespace: '', name };
}

export function namespaceOrDefault({ namespace }: Pick<ObjectId, 'namespace'>): string {
  return namespace || 'default';
}

/** Kinds that the group `extensions` once served too. Both groups reached the same stored object. */
const MOVED_FROM_EXTENSIONS = new Map([
  ['DaemonSet', 'apps'],
  ['Deployment', 'apps'],
  ['ReplicaSet', 'apps'],
  ['Ingress', 'networking.k8s.io'],
  ['NetworkPolicy', 'networking.k8s.io'],
  ['PodSecurityPolicy', 'policy'],
]);

export function presentGroup({ group, kind }: GroupKind): string {
  return group === 'extensions' ? (MOVED_FROM_EXTENSIONS.get(kind) ?? group) : group;
}

/** Equal for two manifests that mean one object, where there is no cluster to look at. */
export function clusterKey(id: ObjectId): string {
  return idKey({ group: presentGroup(id), kind: id.kind, namespace: namespaceOrDefault(id), name: id.name });
}

/** Whether the cluster gets a name as it is written: not a template's `{{ x }}`, Flux's `${x}` or ciphertext. */
export function isFinal(name: string): boolean {
  return !name.includes('{{') && !name.includes('${') && !isCiphertext(name);
}

/** Finds objects, or things that are about one, by an identity that may lack its namespace. */
export class ObjectIndex<T> {
  private readonly byId: ReadonlyMap<string, readonly T[]>;
  private readonly byName: ReadonlyMap<string, readonly T[]>;

  constructor(objects: readonly T[], idOf: (object: T) => ObjectId) {
    this.byId = groupBy(objects, (object) => idKey(idOf(object)));
    this.byName = groupBy(objects, (object) => idKey(withoutNamespace(idOf(object))));
  }

  /** Those with this identity. Without a namespace, it stands for any. */
  named(id: ObjectId): readonly T[] {
    return (id.namespace === '' ? this.byName : this.byId).get(idKey(id)) ?? [];
  }

  /** Of the objects on a cluster, those that a manifest may have become. Several only if it states no namespace. */
  matching(manifest: ObjectId): readonly T[] {
    const nameOnly = withoutNamespace(manifest);
    // The server drops the namespace from a manifest of a cluster-scoped kind.
    const exact = this.byId.get(idKey(manifest)) ?? this.byId.get(idKey(nameOnly));
    // An ApplicationSet's `{{namespace}}` says no more than none.
    const hasNamespace = manifest.namespace !== '' && !manifest.namespace.includes('{{');
    return exact ?? (hasNamespace ? [] : this.named(nameOnly));
  }
}
