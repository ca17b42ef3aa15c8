/** The objects that `kpt live apply DIR` applies and records. */
import { ANNOTATIONS, anyOf, LOCAL_CONFIG, type Resource } from '../../krm';
import { Scalar } from '../../yaml';
import { KnownKinds } from '../kinds';
import { holdsInventory } from './inventory';

export interface ObjectId {
  readonly group: string;
  readonly kind: string;
  /** '' for a cluster-scoped object. */
  readonly namespace: string;
  readonly name: string;
}

export interface Member extends ObjectId {
  readonly resource: Resource;
  /** False if the scope is a guess. */
  readonly scopeKnown: boolean;
}

export interface ScopeSettings {
  readonly defaultNamespace?: string;
  readonly clusterScoped?: readonly string[];
}

/** Sorts as group, kind, namespace and name do. */
export function idKey({ group, kind, namespace, name }: ObjectId): string {
  return [group, kind, namespace, name].join('\0');
}

export function isJsonFile(resource: Resource): boolean {
  return resource.location.path?.endsWith('.json') ?? false;
}

/** kpt beta.56 loses the annotation when its value is not a string, as with an unquoted `true`. */
export function hasUnquotedLocalConfig(resource: Resource): boolean {
  const value = resource.get(...ANNOTATIONS, LOCAL_CONFIG);
  return resource.isLocalConfig && value instanceof Scalar && typeof value.value !== 'string';
}

function isApplied(resource: Resource): boolean {
  if (!resource.isObject || isJsonFile(resource) || holdsInventory(resource)) return false;
  // kpt filters local config before it unpacks Lists.
  return !resource.isLocalConfig || resource.inList || hasUnquotedLocalConfig(resource);
}

/** In the order of the items, with any duplicates. */
export function findMembers(items: readonly Resource[], settings: ScopeSettings): Member[] {
  const kinds = new KnownKinds(items);
  const isListed = anyOf(settings.clusterScoped ?? []);
  return items.filter(isApplied).map((resource) => {
    const { group, kind, name } = resource;
    const namespaced = kinds.isNamespaced(resource) ?? (isListed(resource) ? false : undefined);
    const namespace = namespaced === false ? '' : resource.namespace || (settings.defaultNamespace ?? 'default');
    // kpt refuses a cluster-scoped object that has a namespace, so having one settles the scope.
    return {
      group,
      kind,
      namespace,
      name,
      resource,
      scopeKnown: namespaced !== undefined || resource.namespace !== '',
    };
  });
}
