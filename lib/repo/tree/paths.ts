/** Arithmetic on absolute paths. Nothing here looks at a file. */
import { dirname, relative, resolve, sep } from 'node:path';

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function slashed(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/');
}

/** The way from a folder to a path, with `/` between names on every system. */
export function pathFrom(folder: string, path: string): string {
  return slashed(relative(folder, resolve(path))) || '.';
}

/** A path as the user would type it. */
export function shortPath(path: string): string {
  return pathFrom(process.cwd(), path);
}

/** The innermost folder that is or holds all of these. */
export function commonFolder(folders: readonly string[]): string {
  let common = folders[0] ?? process.cwd();
  const holdsAll = (): boolean => folders.every((folder) => isInside(folder, common));
  while (!holdsAll() && common !== dirname(common)) common = dirname(common);
  return common;
}
