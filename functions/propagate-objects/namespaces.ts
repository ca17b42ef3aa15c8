/** The Namespace objects of the tree: which there are, which are generated for anchors, and their labels. */
import { ANNOTATIONS, groupBy, LABELS, Resource } from '../../lib/krm';
import { entriesOf, textOf, toMapping } from '../../lib/yaml';
import type { Absence } from './absence';
import { pathOfNamespace } from '../../lib/kube/copy-paths';
import { depthLabels } from './depths';
import { isPropagated } from '../../lib/kube/copies';
import { DEPTH_SUFFIX, INHERITED_FROM, isNamespace, NAME_LABEL, SUBNAMESPACE_OF } from './hnc';
import type { ManagedKeys } from './managed-keys';
import type { Run } from './messages';
import { configuredBy, isAnchor, isHierarchyConfiguration, type NamespaceTree } from './tree';

export class Namespaces {
  private readonly objects = new Map<string, Resource>();
  /** The Namespaces that may be edited, those of `generate` included. */
  readonly changeable: Set<Resource>;
  /** The generated ones that have left the package, with none in their place. */
  readonly deleted: Resource[] = [];

  constructor(
    private readonly run: Run,
    private readonly tree: NamespaceTree,
    private readonly managedLabels: ManagedKeys,
  ) {
    const { items, targets } = run;
    // The user's own Namespace replaces a generated one.
    for (const item of items.filter(isNamespace))
      if (!isPropagated(item) || !this.objects.has(item.name)) this.objects.set(item.name, item);
    this.changeable = new Set(targets.filter(isNamespace));
  }

  /** Gives each anchor a Namespace, then warns about parents that still have none. */
  generate(): void {
    for (const { parent, declaredBy } of this.tree.links) {
      const object = isAnchor(declaredBy) ? this.generatedFor(declaredBy) : undefined;
      object?.set([...LABELS, INHERITED_FROM], parent);
      object?.set([...ANNOTATIONS, SUBNAMESPACE_OF], parent);
    }
    for (const [parent, [{ declaredBy }]] of groupBy(this.tree.links, (link) => link.parent)) {
      if (!this.objects.has(parent)) this.run.report('parent-outside', { resource: declaredBy, parent });
    }
  }

  /** The anchor's Namespace, which is made if there is none. Undefined if it is the user's own, or is excluded. */
  private generatedFor(anchor: Resource): Resource | undefined {
    const { add, isExcluded } = this.run;
    const { name } = anchor;
    const existing = this.objects.get(name);
    if (existing) return isPropagated(existing) && this.changeable.has(existing) ? existing : undefined;
    const bare = toMapping({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
    if (isExcluded(anchor) || isExcluded(new Resource(bare))) return undefined;
    const object = add(bare, pathOfNamespace(name));
    this.objects.set(name, object);
    this.changeable.add(object);
    return object;
  }

  /** The namespaces that are configured or have a parent, but whose Namespace is not in the package. */
  missing(): string[] {
    const configs = this.run.items.filter((item) => isAnchor(item) || isHierarchyConfiguration(item));
    const names = new Set([...this.tree.descendants, ...configs.map(configuredBy)]);
    return [...names].filter((name) => !this.objects.has(name));
  }

  /** The labels that selectors see on the namespace. */
  labelsOf(namespace: string): Map<string, string> {
    const own = entriesOf(this.objects.get(namespace)?.nodeAt(...LABELS)).filter(
      ([key]) => !key.endsWith(DEPTH_SUFFIX),
    );
    // Selectors see these even if the settings keep them off the Namespace. An ancestor's wins, so it comes later.
    const stated = this.managedLabels.sources.statedFor(namespace).entries;
    return new Map([
      ...own.map(([key, value]) => [key, textOf(value) ?? ''] as const),
      ...stated.map(({ key, value }) => [key, value] as const),
      ...[...this.managedLabels.wantedOn(namespace)].map(([key, { value }]) => [key, value] as const),
      ...depthLabels(this.tree, namespace),
      [NAME_LABEL, namespace],
    ]);
  }

  /** Whether `labelsOf` lacks some that were meant for the namespace. A typing error should not delete copies. */
  hasUnreadLabels(namespace: string): boolean {
    return !this.managedLabels.sources.statedFor(namespace).areComplete;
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
    for (const object of [...this.changeable].filter(isPropagated)) {
      const isReplaced = this.objects.get(object.name) !== object;
      const mayGo =
        isReplaced || (!anchored.has(object.name) && absence.allowsDeleting(object, { sourceIsHere: false }));
      if (!mayGo) continue;
      const [tenant] = contents.get(object.name) ?? [];
      if (!isReplaced && tenant) {
        report('namespace-in-use', { resource: object, holder: tenant.file });
        continue;
      }
      drop(object);
      if (!isReplaced) this.deleted.push(object);
    }
  }
}
