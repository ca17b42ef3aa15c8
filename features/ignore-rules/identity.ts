/** How an entry names its object. */
import type { Resource } from '../../lib/krm';
import type { KnownKinds } from '../../lib/kube/kinds';
import type { Variant } from '../../lib/kube/deployment';
import type { ObjectId } from '../../lib/kube/object-id';

/** A template's `{{ x }}`, Flux's `${x}`, or what SOPS has encrypted. */
const NOT_FINAL = /\{\{|\$\{|^ENC\[/;

/** What `helm template` calls a release that is given no name. Older versions write it in capitals. */
const DEFAULT_RELEASE = /^release-name(-|$)/i;

/** Without a namespace where the cluster would know another: charts put one even on cluster-scoped objects. */
export function idInCluster(built: Resource, kinds: KnownKinds): ObjectId {
  const { group, kind, name, namespace } = built;
  const keepsNamespace = kinds.isNamespaced(built) !== false && !NOT_FINAL.test(namespace);
  return { group, kind, name, namespace: keepsNamespace ? namespace : '' };
}

/** kustomize gives its namespace to every custom resource, also to one that has none on the cluster. */
export function mayBeClusterScoped({ resource, built }: Variant, kinds: KnownKinds): boolean {
  return kinds.isNamespaced(built) === undefined && resource.namespace === '';
}

export function hasFinalName({ kind, name }: ObjectId): boolean {
  return !NOT_FINAL.test(kind) && !NOT_FINAL.test(name);
}

export function isNamedAfterDefaultRelease({ name }: ObjectId): boolean {
  return DEFAULT_RELEASE.test(name);
}
