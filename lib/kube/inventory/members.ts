/** The objects that `kpt live apply DIR` applies and records. */
import { ANNOTATIONS, anyOf, LOCAL_CONFIG, type Resource } from '../../krm';
import { Scalar } from '../../yaml';
import { KnownKinds } from '../kinds';
import type { FileFacts } from '../placement';
import { hasEncryptedIdentity } from '../sops';
import type { ObjectId } from '../object-id';
import { holdsInventory } from './inventory';

export interface Member extends ObjectId {
  readonly resource: Resource;
  /** What the files leave open: its namespace, or even whether it has one. */
  readonly guessed: 'namespace' | 'scope' | undefined;
}

export interface ScopeSettings {
  readonly defaultNamespace?: string;
  readonly clusterScoped?: readonly string[];
  /** kpt passes over JSON files, and other appliers do not. */
  readonly appliesJson?: boolean;
  /** Whether the items are a build, from which the applier has already dropped what it does not apply. */
  readonly appliesAll?: boolean;
}

/** kpt beta.56 loses the annotation when its value is not a string, as with an unquoted `true`. */
export function hasUnquotedLocalConfig(resource: Resource): boolean {
  const value = resource.nodeAt(...ANNOTATIONS, LOCAL_CONFIG);
  return resource.isLocalConfig && value instanceof Scalar && typeof value.value !== 'string';
}

function isApplied(resource: Resource, { appliesJson, appliesAll }: ScopeSettings): boolean {
  if (appliesAll) return resource.kind !== '' && resource.name !== '' && !hasEncryptedIdentity(resource);
  if (!resource.isObject || holdsInventory(resource) || hasEncryptedIdentity(resource)) return false;
  if (!appliesJson && resource.isInJsonFile) return false;
  // kpt filters local config before it unpacks Lists.
  return !resource.isLocalConfig || resource.enclosingList !== undefined || hasUnquotedLocalConfig(resource);
}

/** In the order of the items, with any duplicates. kpt knows no roles, so a patch is a member like any other. */
export function findMembers(items: readonly Resource[], settings: ScopeSettings, layout: FileFacts): Member[] {
  const kinds = new KnownKinds(items.filter((item) => layout.holdsObjects(item)));
  const isSetAsClusterScoped = anyOf(settings.clusterScoped ?? []);
  const namespacesOf = (resource: Resource): readonly string[] => {
    const byFolder = layout.folderNamespacesOf(resource);
    return byFolder.length > 0 ? byFolder : [resource.namespace];
  };
  const applied = items.filter((item) => isApplied(item, settings));
  return applied.flatMap((resource) => {
    const { group, kind, name } = resource;
    const namespaced = kinds.isNamespaced(resource) ?? (isSetAsClusterScoped(resource) ? false : undefined);
    if (namespaced === false) return { group, kind, namespace: '', name, resource, guessed: undefined };
    // kpt refuses a cluster-scoped object that has a namespace, so having one settles the scope.
    const guessed = namespaced === undefined ? 'scope' : 'namespace';
    return namespacesOf(resource).map((namespace): Member =>
      namespace === ''
        ? { group, kind, namespace: settings.defaultNamespace ?? 'default', name, resource, guessed }
        : { group, kind, namespace, name, resource, guessed: undefined },
    );
  });
}
