/** The namespace tree, from the three ways in which HNC lets a package declare it. */
import { once, type Resource } from '../../lib/krm';
import { isNamespaceName } from '../../lib/kube/names';
import { isPropagated } from '../../lib/kube/copies';
import { HNC, isNamespace, SUBNAMESPACE_OF } from './hnc';
import { messages, type Run } from './messages';

const MAX_DEPTH = 100;

export interface ParentLink {
  readonly child: string;
  readonly parent: string;
  readonly declaredBy: Resource;
}

export function isAnchor(resource: Resource): boolean {
  return resource.is(HNC, 'SubnamespaceAnchor');
}

export function isHierarchyConfiguration(resource: Resource): boolean {
  return resource.is(HNC, 'HierarchyConfiguration');
}

/** The namespace that an anchor or a HierarchyConfiguration is about. */
export function configuredBy(config: Resource): string {
  return isAnchor(config) ? config.name : config.namespace;
}

/** The only name under which HNC reads a HierarchyConfiguration. */
export const HIERARCHY = 'hierarchy';

function isManagedExternally(item: Resource): boolean {
  return isNamespace(item) && !['', HNC].includes(item.annotation(`${HNC}/managed-by`) ?? '');
}

function linkIn(item: Resource, report: Run['report']): ParentLink | undefined {
  if (isAnchor(item)) return { child: item.name, parent: item.namespace, declaredBy: item };
  // On a Namespace that we generated, the annotation only repeats its anchor, and must not outlive it.
  const annotated = isNamespace(item) && !isPropagated(item) ? item.annotation(SUBNAMESPACE_OF) : undefined;
  if (annotated) return { child: item.name, parent: annotated, declaredBy: item };
  if (!isHierarchyConfiguration(item)) return undefined;
  const parent = item.text('spec', 'parent');
  if (item.name === HIERARCHY) return parent ? { child: item.namespace, parent, declaredBy: item } : undefined;
  const hasManagedKeys = ['labels', 'annotations'].some((field) => item.list('spec', field).length > 0);
  if (parent || hasManagedKeys) report('misnamed-hierarchy', { resource: item });
  return undefined;
}

function describeLink({ child, parent, declaredBy }: ParentLink): string {
  return `${child} -> ${parent} in ${declaredBy.file}`;
}

export class NamespaceTree {
  /** Every declaration, repeats included. */
  readonly links: readonly ParentLink[];
  private readonly byChild = new Map<string, ParentLink>();
  private readonly lineages = new Map<string, readonly string[]>();
  private readonly externalRoots: ReadonlyMap<string, Resource>;
  private readonly packagesBelow = once(() => this.findPackagesBelow());

  constructor(private readonly run: Run) {
    const { items, report } = run;
    this.links = items.flatMap((item) => linkIn(item, report) ?? []);
    for (const link of this.links) {
      const { child, parent, declaredBy: resource } = link;
      const invalid = [child, parent].find((name) => !isNamespaceName(name));
      if (invalid === '') throw messages.failure('incomplete-link', { resource });
      if (invalid !== undefined) throw messages.failure('invalid-namespace', { resource, name: invalid });
      const other = this.byChild.get(child) ?? link;
      if (other.parent !== parent) {
        throw messages.failure('two-parents', {
          resource,
          child,
          first: describeLink(other),
          second: describeLink(link),
        });
      }
      this.byChild.set(child, other);
    }
    for (const child of this.byChild.keys()) this.lineages.set(child, this.climb(child));
    const external = items.filter((item) => isManagedExternally(item) && !this.byChild.has(item.name));
    this.externalRoots = new Map(external.map((root) => [root.name, root]));
  }

  private climb(namespace: string): string[] {
    const chain = [namespace];
    for (let link = this.byChild.get(namespace); link; link = this.byChild.get(link.parent)) {
      if (chain.includes(link.parent)) {
        const cycle = [...chain.slice(chain.indexOf(link.parent)), link.parent].join(' -> ');
        throw messages.failure('namespace-cycle', { resource: link.declaredBy, cycle });
      }
      chain.push(link.parent);
      if (chain.length > MAX_DEPTH) {
        throw messages.failure('tree-too-deep', { resource: link.declaredBy, limit: MAX_DEPTH, namespace });
      }
    }
    return chain;
  }

  /** For each namespace, the root packages that declare its descendants. */
  private findPackagesBelow(): Map<string, Set<string>> {
    const packages = new Map<string, Set<string>>();
    for (const { parent, declaredBy } of this.links) {
      const folder = this.run.layout.rootPackageOf(declaredBy);
      if (folder === undefined) continue;
      for (const ancestor of this.lineage(parent))
        packages.set(ancestor, (packages.get(ancestor) ?? new Set<string>()).add(folder));
    }
    return packages;
  }

  /** Whether another root package declares descendants of the namespace. It may go to another cluster than the source. */
  crossesPackages(source: Resource, namespace: string): boolean {
    const own = this.run.layout.rootPackageOf(source);
    return own !== undefined && [...(this.packagesBelow().get(namespace) ?? [])].some((folder) => folder !== own);
  }

  /** The namespaces that have a parent, sorted. */
  get descendants(): string[] {
    return [...this.byChild.keys()].sort();
  }

  /** The namespace, its parent, and so on up to the root. */
  lineage(namespace: string): readonly string[] {
    return this.lineages.get(namespace) ?? [namespace];
  }

  isExternal(namespace: string): boolean {
    return this.externalRoots.has(namespace);
  }

  /** The Namespace at the top of the lineage, if another tool manages it as part of a larger tree. */
  externalRootOf(namespace: string): Resource | undefined {
    return this.externalRoots.get(this.lineage(namespace).at(-1) ?? namespace);
  }
}
