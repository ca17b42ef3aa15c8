/** Turns what syncers point at into overlays. */
import { posix } from 'node:path';
import type { Files } from '../files';
import { asOverlay, type Kustomization } from './kustomization';
import { findSyncs, readingsOf, type Sync, wildcardTest } from './syncers';

export interface Synced {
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
    const ways = names.map((_, depth) => names.slice(0, depth + 1).join('/'));
    return ways.find((way) => kustomized.has(posix.join(folder, way))) ?? names.join('/');
  });
  return [...new Set(taken)];
}

/** `kustomized` are the folders that have a kustomization. */
export function findSynced(files: Files, kustomized: ReadonlySet<string>): Synced {
  const kustomizations: Kustomization[] = [];
  const plainFolders: Kustomization[] = [];

  function follow(sync: Sync, reading: string): boolean {
    const named = reading.includes('*')
      ? [...kustomized].filter(wildcardTest(reading))
      : [reading].filter((folder) => kustomized.has(folder));
    kustomizations.push(...named.map((folder) => asOverlay(files, sync, folder, ['.'])));
    const gathered = named.length > 0 ? [] : gather(files, reading, sync.isRecursive, kustomized);
    if (gathered.length > 0) plainFolders.push(asOverlay(files, sync, reading, gathered));
    return named.length + gathered.length > 0;
  }

  for (const sync of findSyncs(files)) readingsOf(files, sync).some((reading) => follow(sync, reading));
  return { kustomizations, plainFolders };
}
