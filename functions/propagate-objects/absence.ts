/** Something that is not in the input need not be gone. This tells when the input shows that it is. */
import { count, groupBy, type LeftOutObject, once, type Resource } from '../../lib/krm';
import { rootKptfile } from '../../lib/kube/inventory/inventory';
import { idKey } from '../../lib/kube/object-id';
import { hasEncryptedIdentity } from '../../lib/kube/sops';
import { isPropagated, sourceKeyOf } from '../../lib/kube/copies';
import { INHERITED_FROM, isNamespace } from './hnc';
import type { Run } from './messages';
import { configuredBy, isAnchor, isHierarchyConfiguration, type NamespaceTree } from './tree';

/** What a left-out object may have a say about: a namespace's place and labels, or else its own copies. */
function subjectOf({ resource }: LeftOutObject): string {
  if (isNamespace(resource)) return resource.name;
  return isAnchor(resource) || isHierarchyConfiguration(resource) ? configuredBy(resource) : idKey(resource);
}

function remedyFor({ resource, cause }: LeftOutObject): string {
  if (resource.is('', 'Secret')) return 'Delete this copy, unless the secret is meant to be in git.';
  return cause === 'git-ignored'
    ? 'Delete what was made from it, or stop having git ignore that file.'
    : 'Add that file with "git add", or delete what was made from it.';
}

export class Absence {
  /** What stays for want of proof. */
  private readonly unproven = new Set<Resource>();
  private readonly withUnprovenKeys = new Set<Resource>();
  /** The first file that `.krmignore` or `.truceignore` hides, and that has kept something from going. */
  private hiddenFile: string | undefined;
  private readonly leftOut = once(() => {
    const { items, caller } = this.run;
    const here = new Set(items.filter((item) => !isPropagated(item)).map(idKey));
    // What a build or a backup has left of an object says nothing against the object itself.
    const isSpare = ({ resource, cause }: LeftOutObject): boolean => cause !== 'hidden' && here.has(idKey(resource));
    const theirs = caller.leftOut?.().filter((each) => !isPropagated(each.resource) && !isSpare(each));
    return groupBy(theirs ?? [], subjectOf);
  });
  /** A file that may hold anything. */
  private readonly blindSpot: string | undefined;
  private readonly isPackage: boolean;
  /** The namespaces that the user's own objects declare. What we generated proves nothing: it lies beside the copies. */
  private readonly declared: ReadonlySet<string>;
  private readonly inhabited: ReadonlySet<string>;

  constructor(
    private readonly run: Run,
    private readonly tree: NamespaceTree,
  ) {
    const { items, caller } = run;
    const encrypted = items.find(hasEncryptedIdentity);
    if (caller.blindSpot !== undefined) this.blindSpot = `${caller.blindSpot} was not read`;
    else if (encrypted) this.blindSpot = `${encrypted.file} is encrypted`;
    this.isPackage = rootKptfile(items) !== undefined;
    const theirs = items.filter((item) => !isPropagated(item));
    this.declared = new Set(theirs.filter((item) => isNamespace(item) || isAnchor(item)).map(({ name }) => name));
    this.inhabited = new Set(theirs.map(({ namespace }) => namespace));
  }

  private isLinked(namespace: string, ancestor: string): boolean {
    return this.tree.lineage(namespace).includes(ancestor);
  }

  /** A folder without a Kptfile may be any part of the whole, unless it holds the place where the missing thing was. */
  private coversOrigin(namespace: string, from: string): boolean {
    if (this.isPackage || this.declared.has(from)) return true;
    return this.declared.has(namespace) && (!this.isLinked(namespace, from) || this.inhabited.has(from));
  }

  private showsGone(namespace: string, from: string): boolean {
    return this.blindSpot === undefined && this.coversOrigin(namespace, from);
  }

  /** The left-out object that is the source, or a link on the way. */
  private leftOutOrigin(namespace: string, sourceKey?: string): LeftOutObject | undefined {
    const subjects = [sourceKey ?? [], this.tree.lineage(namespace)].flat();
    return subjects.flatMap((subject) => this.leftOut().get(subject) ?? [])[0];
  }

  /** Notes why `resource` stays. Where a clone lacks its origin no result would suit both, which is an error. */
  private keep(resource: Resource, origin: LeftOutObject | undefined, unproven: Set<Resource>): void {
    if (origin && origin.cause !== 'hidden') {
      const details = { origin: origin.resource, originFile: origin.file, remedy: remedyFor(origin) };
      this.run.report('origin-not-committed', { resource, ...details });
      return;
    }
    this.hiddenFile ??= origin?.file;
    unproven.add(resource);
  }

  /** Whether a copy or a generated Namespace that nothing calls for may go. If not, that is noted for `report`. */
  allowsDeleting(generated: Resource, { sourceIsHere }: { sourceIsHere: boolean }): boolean {
    const namespace = isNamespace(generated) ? generated.name : generated.namespace;
    const from = generated.label(INHERITED_FROM) ?? '';
    const isDecidedHere = sourceIsHere && this.isLinked(namespace, from);
    const origin = this.leftOutOrigin(namespace, sourceIsHere ? undefined : sourceKeyOf(generated));
    const isProven = !origin && (isDecidedHere || this.showsGone(namespace, from));
    if (!isProven) this.keep(generated, origin, this.unproven);
    return isProven;
  }

  /** The same for a Namespace's managed label or annotation, whose source was in the namespace `from`. */
  allowsRemovingKey(namespace: Resource, from: string): boolean {
    const origin = this.leftOutOrigin(namespace.name);
    const isProven = !origin && this.showsGone(namespace.name, from);
    if (!isProven) this.keep(namespace, origin, this.withUnprovenKeys);
    return isProven;
  }

  report(): void {
    const [resource] = this.unproven;
    const hidden = this.hiddenFile && `${this.hiddenFile} is ignored`;
    const reason = hidden ?? this.blindSpot ?? 'this folder may be only part of the tree';
    if (resource)
      this.run.report('copies-kept', { resource, objects: count(this.unproven.size, 'generated object'), reason });
    const [namespace] = this.withUnprovenKeys;
    const namespaces = count(this.withUnprovenKeys.size, 'Namespace');
    if (namespace) this.run.report('managed-keys-kept', { resource: namespace, namespaces, reason });
  }
}
