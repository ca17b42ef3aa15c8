/** Argo CD follows a link to a file, but does not walk into a linked folder. */
import { posix } from 'node:path';
import { fileAt, pathIn, pathsIn, type Source } from '../source';

function realFolderAt(source: Source, path: string): string | undefined {
  const entry = source(path);
  return entry?.kind === 'folder' ? pathIn(path, entry.leadsTo ?? '.') : undefined;
}

export function subfoldersIn(source: Source, folder: string, isWanted?: (name: string) => boolean): string[] {
  const real = realFolderAt(source, folder) ?? folder;
  return pathsIn(source, folder).filter((path) => {
    const name = posix.basename(path);
    return (isWanted?.(name) ?? true) && realFolderAt(source, path) === pathIn(real, name);
  });
}

/** In the order of a walk, which decides between duplicates. */
export function filesIn(source: Source, folder: string, { isRecursive }: { isRecursive: boolean }): string[] {
  const subfolders = new Set(isRecursive ? subfoldersIn(source, folder) : []);
  return pathsIn(source, folder).flatMap((path) => {
    if (subfolders.has(path)) return filesIn(source, path, { isRecursive });
    return fileAt(source, path) ? path : [];
  });
}
