import { pathIn, type Source } from '../../source';
import type { Matcher } from './patterns';

/** The source without the files that match. A folder that matches stays if a file in it does. */
export function without(source: Source, isHidden: Matcher): Source {
  const filtered: Source = (path) => {
    const entry = source(path);
    if (entry?.kind !== 'folder') return entry && !isHidden(path) ? entry : undefined;
    const isShown = (name: string): boolean => filtered(pathIn(path, name)) !== undefined;
    if (path !== '.' && isHidden(`${path}/`) && !entry.names().some(isShown)) return undefined;
    return { ...entry, names: () => entry.names().filter(isShown) };
  };
  return filtered;
}

/** The rest of a path that is in the folder: `.` for the folder itself, and undefined for a path elsewhere. */
export function pathBelow(folder: string, path: string): string | undefined {
  if (folder === '.') return path;
  if (path === folder) return '.';
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}
