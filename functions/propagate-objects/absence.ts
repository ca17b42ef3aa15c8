/** Something that is not in the input need not be gone. This tells when the input shows that it is. */
import { count, type Resource } from '../../lib/krm';
import { rootKptfile } from '../../lib/kube/inventory/inventory';
import { hasEncryptedIdentity } from '../../lib/kube/sops';
import { INHERITED_FROM, isNamespace, isOurs } from './hnc';
import type { Run } from './messages';
import { isAnchor, type NamespaceTree } from './tree';

export class Absence {
  /** What stays for want of proof. */
  private readonly unproven: Resource[] = [];
  private readonly withUnprovenKeys = new Set<Resource>();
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
    const theirs = items.filter((item) => !isOurs(item));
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

  /** Whether a copy or a generated Namespace that nothing calls for may go. If not, that is noted for `report`. */
  allowsDeleting(generated: Resource, { sourceIsHere }: { sourceIsHere: boolean }): boolean {
    const namespace = isNamespace(generated) ? generated.name : generated.namespace;
    const from = generated.label(INHERITED_FROM) ?? '';
    const isDecidedHere = sourceIsHere && this.isLinked(namespace, from);
    const isProven = isDecidedHere || this.showsGone(namespace, from);
    if (!isProven) this.unproven.push(generated);
    return isProven;
  }

  /** The same for a Namespace's managed label or annotation, whose source was in the namespace `from`. */
  allowsRemovingKey(namespace: Resource, from: string): boolean {
    const isProven = this.showsGone(namespace.name, from);
    if (!isProven) this.withUnprovenKeys.add(namespace);
    return isProven;
  }

  report(): void {
    const [resource] = this.unproven;
    const reason = this.blindSpot ?? 'this folder may be only part of the tree';
    if (resource)
      this.run.report('copies-kept', { resource, objects: count(this.unproven.length, 'generated object'), reason });
    const [namespace] = this.withUnprovenKeys;
    const namespaces = count(this.withUnprovenKeys.size, 'Namespace');
    if (namespace) this.run.report('managed-keys-kept', { resource: namespace, namespaces, reason });
  }
}
