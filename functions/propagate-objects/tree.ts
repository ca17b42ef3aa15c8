/** The namespace tree, from the three ways in which HNC lets a package declare it. */
import { InputError, type Report, type Resource } from '../../lib/krm';
import { isNamespaceName } from '../../lib/kube/names';
import { HNC, isNamespace, isOurs, SUBNAMESPACE_OF } from './hnc';

const MAX_DEPTH = 100;

export interface Link {
  readonly child: string;
  readonly parent: string;
  readonly declaredBy: Resource;
}

export function isAnchor(resource: Resource): boolean {
  return resource.is(HNC, 'SubnamespaceAnchor');
}

function linkIn(item: Resource, report: Report): Link | undefined {
  if (isAnchor(item)) return { child: item.name, parent: item.namespace, declaredBy: item };
  // On a Namespace that we generated, the annotation only repeats its anchor, and must not outlive it.
  const annotated = isNamespace(item) && !isOurs(item) ? item.annotation(SUBNAMESPACE_OF) : undefined;
  if (annotated) return { child: item.name, parent: annotated, declaredBy: item };
  const parent = item.is(HNC, 'HierarchyConfiguration') ? item.text('spec', 'parent') : undefined;
  if (!parent) return undefined;
  if (item.name === 'hierarchy') return { child: item.namespace, parent, declaredBy: item };
  report.warning(
    'HNC reads a HierarchyConfiguration only if it is named "hierarchy", so this one is ignored; rename it.',
    item,
  );
  return undefined;
}

export class Tree {
  /** Every declaration, repeats included. */
  readonly links: readonly Link[];
  private readonly byChild = new Map<string, Link>();
  private readonly lineages = new Map<string, readonly string[]>();

  constructor(items: readonly Resource[], report: Report) {
    this.links = items.flatMap((item) => linkIn(item, report) ?? []);
    for (const link of this.links) {
      const { child, parent, declaredBy } = link;
      const invalid = [child, parent].find((name) => !isNamespaceName(name));
      if (invalid !== undefined) {
        throw new InputError(
          invalid === ''
            ? 'it needs a name and a namespace to take part in the tree.'
            : `"${invalid}" is not a valid namespace name.`,
          declaredBy,
        );
      }
      const other = this.byChild.get(child) ?? link;
      if (other.parent !== parent) {
        throw new InputError(
          `namespace "${child}" has two parents: ${child} -> ${other.parent} in ${other.declaredBy.file}, and ${child} -> ${parent} in ${declaredBy.file}. Remove one of the links.`,
          declaredBy,
        );
      }
      this.byChild.set(child, other);
    }
    for (const child of this.byChild.keys()) this.lineages.set(child, this.climb(child));
  }

  private climb(namespace: string): string[] {
    const chain = [namespace];
    for (let link = this.byChild.get(namespace); link; link = this.byChild.get(link.parent)) {
      if (chain.includes(link.parent)) {
        const cycle = [...chain.slice(chain.indexOf(link.parent)), link.parent].join(' -> ');
        throw new InputError(`the namespace tree has a cycle: ${cycle}. Remove one of these links.`, link.declaredBy);
      }
      if (chain.push(link.parent) > MAX_DEPTH) {
        throw new InputError(
          `the namespace tree is more than ${MAX_DEPTH} levels deep at "${namespace}".`,
          link.declaredBy,
        );
      }
    }
    return chain;
  }

  /** The namespaces that have a parent, sorted. */
  get descendants(): string[] {
    return [...this.byChild.keys()].sort();
  }

  /** The namespace, its parent, and so on up to the root. */
  lineage(namespace: string): readonly string[] {
    return this.lineages.get(namespace) ?? [namespace];
  }
}
