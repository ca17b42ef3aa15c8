/** Where Config Sync puts an object: by its folder in a hierarchical repository, and by its selector annotations. */
import { posix } from 'node:path';
import { memoized, type Resource, splitList } from '../../krm';
import { type Files, isInFolder } from './files';

const CLUSTER_NAMES = 'configsync.gke.io/cluster-name-selector';
const SELECTORS = [
  CLUSTER_NAMES,
  'configmanagement.gke.io/cluster-selector',
  'configmanagement.gke.io/namespace-selector',
];

/** For each of the annotations, the clusters or the one selector object that it names. None means everywhere. */
export type Selection = readonly (readonly string[])[];

export function selectionOf(resource: Resource): Selection {
  return SELECTORS.map((key) => splitList(resource.annotation(key) ?? '').sort());
}

export function areDisjoint(a: Selection, b: Selection): boolean {
  return a.some((ofA, position) => {
    const ofB = b[position] ?? [];
    return ofA.length > 0 && ofB.length > 0 && !ofA.some((name) => ofB.includes(name));
  });
}

/** Whether selectors send two objects to different places, so that they may share an identity. */
export function areKeptApart(a: Resource, b: Resource): boolean {
  return areDisjoint(selectionOf(a), selectionOf(b));
}

/** The annotation that may keep `evidence` away from some of the places where `target` exists. */
export function limitingSelector(evidence: Resource, target: Resource): string | undefined {
  const ofTarget = selectionOf(target);
  const position = selectionOf(evidence).findIndex(
    (limit, at) => limit.length > 0 && limit.join() !== ofTarget[at]?.join(),
  );
  return SELECTORS[position];
}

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
