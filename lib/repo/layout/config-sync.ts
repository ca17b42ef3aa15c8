/** In Config Sync's hierarchical format, an object's folder gives it its namespaces. */
import { posix } from 'node:path';
import { memoized } from '../../krm';
import { type Files, isInFolder } from './files';

/** The hierarchical repositories among the files. Each is marked by a `Repo` object under `system/`. */
export class Hierarchies {
  constructor(private readonly files: Files) {}

  private isHierarchical(root: string): boolean {
    const system = this.files
      .below(posix.join(root, 'system'))
      .flatMap((path) => this.files.read(path)?.resources ?? []);
    return system.some((resource) => resource.is('configmanagement.gke.io', 'Repo'));
  }

  /**
   * The folders without subfolders below a `namespaces` folder; none outside a hierarchical repository. Only these are
   * namespaces. The others are abstract, and hand their objects down.
   */
  private readonly leavesBelow = memoized((namespaces: string): readonly string[] => {
    if (!this.isHierarchical(posix.dirname(namespaces))) return [];
    const folders = new Set(this.files.below(namespaces).map((path) => posix.dirname(path)));
    for (const folder of [...folders]) {
      for (let above = posix.dirname(folder); isInFolder(`${above}/`, namespaces); above = posix.dirname(above)) {
        folders.delete(above);
      }
    }
    folders.delete(namespaces);
    return [...folders];
  });

  private readonly namespacesUnder = memoized((folder: string): readonly string[] => {
    for (const { index, 0: name } of folder.matchAll(/(?<=^|\/)namespaces(?=\/|$)/g)) {
      const namespaces = folder.slice(0, index) + name;
      const reached = this.leavesBelow(namespaces).filter((leaf) => isInFolder(`${leaf}/`, folder));
      if (reached.length > 0) return reached.map((leaf) => posix.basename(leaf));
    }
    return [];
  });

  /** The namespaces that a file's folder gives its objects. None outside a hierarchical repository's `namespaces/`. */
  namespacesOf(path: string): readonly string[] {
    return path.includes('namespaces/') ? this.namespacesUnder(posix.dirname(path)) : [];
  }
}
