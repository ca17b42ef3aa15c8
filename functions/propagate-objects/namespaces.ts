/** The Namespace objects of the tree: which there are, which are generated for anchors, and their labels. */
import { ANNOTATIONS, groupBy, LABELS, Resource } from '../../lib/krm';
import { entriesOf, textOf, toMapping } from '../../lib/yaml';
import type { Absence } from './absence';
import { folderFor } from './copy';
import { depthLabels } from './depths';
import { DEPTH_SUFFIX, INHERITED_FROM, isNamespace, isOurs, NAME_LABEL, SUBNAMESPACE_OF } from './hnc';
import type { ManagedKeys } from './managed-keys';
import type { Run } from './messages';
import { configuredBy, isAnchor, isHierarchyConfiguration, type Tree } from './tree';

export class Namespaces {
  private readonly objects = new Map<string, Resource>();
  /** The Namespaces that may be edited, those of `generate` included. */
  readonly changeable: Set<Resource>;
  /** The namespaces that a HierarchyConfiguration or an anchor is about. */
  private readonly configured: readonly string[];

  constructor(
    private readonly run: Run,
    private readonly tree: Tree,
    private readonly managedLabels: ManagedKeys,
  ) {
    const { items, targets } = run;
    for (const item of items.filter(isNamespace))
      if (!isOurs(item) || !this.objects.has(item.name)) this.objects.set(item.name, item);
    this.changeable = new Set(targets.filter(isNamespace));
    const configs = items.filter((item) => isAnchor(item) || isHierarchyConfiguration(item));
    this.configured = configs.map(configuredBy);
  }

  /** Gives each anchor a Namespace, then warns about parents that still have none. */
  generate(): void {
    const { add, isExcluded, report } = this.run;
    for (const { child, parent, declaredBy } of this.tree.links) {
      if (!isAnchor(declaredBy)) continue;
      let object = this.objects.get(child);
      const bare = toMapping({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: child } });
      if (!object && !isExcluded(declaredBy) && !isExcluded(new Resource(bare))) {
        object = add(bare, `${folderFor(child)}/namespace.yaml`);
        this.objects.set(child, object);
        this.changeable.add(object);
      } else if (!object || !isOurs(object) || !this.changeable.has(object)) continue;
      object.set([...LABELS, INHERITED_FROM], parent);
      object.set([...ANNOTATIONS, SUBNAMESPACE_OF], parent);
    }
    for (const [parent, [{ declaredBy }]] of groupBy(this.tree.links, (link) => link.parent)) {
      if (!this.objects.has(parent)) report('parent-outside', { resource: declaredBy, parent });
    }
  }

  /** The namespaces that are configured or have a parent, but whose Namespace is not in the package. */
  missing(): string[] {
    return [...new Set([...this.tree.descendants, ...this.configured])].filter((name) => !this.objects.has(name));
  }

  /** The labels that selectors see on the namespace, apart from the depths above an external root. */
  labelsOf(namespace: string): Map<string, string> {
    const own = entriesOf(this.objects.get(namespace)?.get(...LABELS)).filter(([key]) => !key.endsWith(DEPTH_SUFFIX));
    // Selectors see these even if the settings keep them off the Namespace. An ancestor's wins, so it comes later.
    const declared = this.managedLabels.sources.writtenFor(namespace).entries;
    return new Map([
      ...own.map(([key, value]) => [key, textOf(value) ?? ''] as const),
      ...declared.map(({ key, value }) => [key, value] as const),
      ...[...this.managedLabels.wantedOn(namespace)].map(([key, { value }]) => [key, value] as const),
      ...depthLabels(this.tree, namespace),
      [NAME_LABEL, namespace],
    ]);
  }

  /** Whether `labelsOf` lacks some that were meant for the namespace. A typing error should not delete copies. */
  hasUnreadLabels(namespace: string): boolean {
    return !this.managedLabels.sources.writtenFor(namespace).areComplete;
  }

  /** Drops generated Namespaces that are no longer needed. `remaining` are the objects that stay in the package. */
  prune(remaining: readonly Resource[], absence: Absence): void {
    const { drop, report } = this.run;
    const anchored = new Set(
      this.tree.links.filter(({ declaredBy }) => isAnchor(declaredBy)).map(({ child }) => child),
    );
    const contents = groupBy(
      remaining.filter((item) => item.isDeployable),
      (item) => item.namespace,
    );
    for (const object of [...this.changeable].filter(isOurs)) {
      const replaced = this.objects.get(object.name) !== object;
      const stays =
        !replaced && (anchored.has(object.name) || !absence.allowsDeleting(object, { sourceIsHere: false }));
      if (stays) continue;
      const [tenant] = contents.get(object.name) ?? [];
      if (replaced || !tenant) drop(object);
      else report('namespace-in-use', { resource: object, holder: tenant.file });
    }
  }
}
