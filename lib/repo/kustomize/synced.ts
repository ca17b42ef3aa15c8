/** Turns what syncers point at into overlays. */
import { posix } from 'node:path';
import type { Files } from '../layout/files';
import { asOverlay, type Kustomization } from './kustomization';
import { candidateFolders, findSyncs, type Sync, wildcardTest } from './syncers';

interface Synced {
  /** On folders that have a kustomization. */
  readonly kustomizations: readonly Kustomization[];
  /** On those that have none, whose files and kustomizations the syncer gathers by itself. */
  readonly plainFolders: readonly Kustomization[];
}

/** The manifests below the folder, but for those under a kustomization, which is taken in their place. */
function gather(files: Files, folder: string, isRecursive: boolean, kustomized: ReadonlySet<string>): string[] {
  const taken = files.below(folder).flatMap((path) => {
    const names = posix.relative(folder, path).split('/');
    if (!isRecursive && names.length > 1) return [];
    const prefixes = names.map((_, depth) => names.slice(0, depth + 1).join('/'));
    return prefixes.find((prefix) => kustomized.has(posix.join(folder, prefix))) ?? names.join('/');
  });
  return [...new Set(taken)];
}

/** `kustomized` are the folders that have a kustomization. */
export function findSynced(files: Files, kustomized: ReadonlySet<string>): Synced {
  const kustomizations: Kustomization[] = [];
  const plainFolders: Kustomization[] = [];

  /** Returns whether there is anything to deploy there. */
  function follow(sync: Sync, candidate: string): boolean {
    const named = candidate.includes('*')
      ? [...kustomized].filter(wildcardTest(candidate))
      : [candidate].filter((folder) => kustomized.has(folder));
    kustomizations.push(...named.map((folder) => asOverlay(files, sync, folder, ['.'])));
    const gathered = named.length > 0 ? [] : gather(files, candidate, sync.isRecursive, kustomized);
    if (gathered.length > 0) plainFolders.push(asOverlay(files, sync, candidate, gathered));
    return named.length + gathered.length > 0;
  }

  for (const sync of findSyncs(files)) {
    for (const candidate of candidateFolders(files, sync)) if (follow(sync, candidate)) break;
  }
  return { kustomizations, plainFolders };
}
