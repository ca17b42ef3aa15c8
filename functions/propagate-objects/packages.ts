/** In a folder of many root packages, each may go to another cluster, so nothing is handed from one to another. */
import type { Resource } from '../../lib/krm';
import type { Run } from './messages';
import type { Tree } from './tree';

/** Whether a root package other than the source's declares descendants of the namespace. */
type Crossing = (source: Resource, namespace: string) => boolean;

export function packageCrossing(layout: Run['layout'], tree: Tree): Crossing {
  const packagesBelow = new Map<string, Set<string>>();
  for (const { parent, declaredBy } of tree.links) {
    const folder = layout.rootPackageOf(declaredBy);
    if (folder === undefined) continue;
    for (const ancestor of tree.lineage(parent))
      packagesBelow.set(ancestor, (packagesBelow.get(ancestor) ?? new Set<string>()).add(folder));
  }
  return (source, namespace) => {
    const own = layout.rootPackageOf(source);
    return own !== undefined && [...(packagesBelow.get(namespace) ?? [])].some((folder) => folder !== own);
  };
}
