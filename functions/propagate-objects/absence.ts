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

export class Absence {
  /** What stays for want of proof. */
  private readonly unproven: Resource[] = [];
  private readonly withUnprovenKeys = new Set<Resource>();
  /** The first ignored file that has kept something from going. */
  private ignoredFile: string | undefined;
  private readonly leftOut = once(() => {
    const theirs = this.run.caller.leftOut?.().filter(({ resource }) => !isPropagated(resource));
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

  /** Whether an ignored file holds the source, or a link on the way. Where a clone lacks that file, no result would suit both. */
  private mayHaveLeftOutOrigin(resource: Resource, namespace: string, sourceKey?: string): boolean {
    const subjects = [sourceKey ?? [], this.tree.lineage(namespace)].flat();
    const [origin] = subjects.flatMap((subject) => this.leftOut().get(subject) ?? []);
    if (origin?.isCommitted) this.ignoredFile ??= origin.file;
    else if (origin)
      this.run.report('origin-not-committed', { resource, origin: origin.resource, originFile: origin.file });
    return origin !== undefined;
  }

  /** Whether a copy or a generated Namespace that nothing calls for may go. If not, that is noted for `report`. */
  allowsDeleting(generated: Resource, { sourceIsHere }: { sourceIsHere: boolean }): boolean {
    const namespace = isNamespace(generated) ? generated.name : generated.namespace;
    const from = generated.label(INHERITED_FROM) ?? '';
    const isDecidedHere = sourceIsHere && this.isLinked(namespace, from);
    const isLeftOut = this.mayHaveLeftOutOrigin(
      generated,
      namespace,
      sourceIsHere ? undefined : sourceKeyOf(generated),
    );
    const isProven = !isLeftOut && (isDecidedHere || this.showsGone(namespace, from));
    if (!isProven) this.unproven.push(generated);
    return isProven;
  }

  /** The same for a Namespace's managed label or annotation, whose source was in the namespace `from`. */
  allowsRemovingKey(namespace: Resource, from: string): boolean {
    const isProven = !this.mayHaveLeftOutOrigin(namespace, namespace.name) && this.showsGone(namespace.name, from);
    if (!isProven) this.withUnprovenKeys.add(namespace);
    return isProven;
  }

  report(): void {
    const [resource] = this.unproven;
    const ignored = this.ignoredFile && `${this.ignoredFile} is ignored`;
    const reason = ignored ?? this.blindSpot ?? 'this folder may be only part of the tree';
    if (resource)
      this.run.report('copies-kept', { resource, objects: count(this.unproven.length, 'generated object'), reason });
    const [namespace] = this.withUnprovenKeys;
    const namespaces = count(this.withUnprovenKeys.size, 'Namespace');
    if (namespace) this.run.report('managed-keys-kept', { resource: namespace, namespaces, reason });
  }
}
