/** Finds the packages that paths stand for. */
import { type Dirent, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { byText, once } from '../lib/krm';
import { onFile } from './finding';
import { foldersUp, ignoredPaths } from './git';

export const KPTFILE = 'Kptfile';

function isPackage(folder: string): boolean {
  try {
    return !lstatSync(join(folder, KPTFILE)).isDirectory();
  } catch {
    return false;
  }
}

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function readFolder(folder: string): Dirent[] {
  return onFile('read', folder, () => readdirSync(folder, { withFileTypes: true })).sort((a, b) =>
    byText(a.name, b.name),
  );
}

/** The packages that hold the folder, the nearest first. */
export function enclosingPackages(folder: string): string[] {
  return foldersUp(folder).filter(isPackage);
}

/** Tells the folders that a search from `start` stays out of, until it is inside a package. */
export function searchFilter(start: string): (folder: string) => boolean {
  const ignored = once(() => ignoredPaths(start));
  return (folder) => ['.git', 'node_modules'].includes(basename(folder)) || ignored().has(folder);
}

function packagesBelow(folder: string, skips: (folder: string) => boolean): string[] {
  if (isPackage(folder)) return [folder];
  return readFolder(folder)
    .filter((entry) => entry.isDirectory() && !skips(join(folder, entry.name)))
    .flatMap((entry) => packagesBelow(join(folder, entry.name), skips));
}

export interface Argument {
  readonly path: string;
  readonly isFolder: boolean;
}

/** A link to a folder is followed, since the user named it. A link to a file stays a link, and is never read. */
export function resolveArgument(given: string): Argument {
  return onFile('read', given, () => {
    const isFolder = statSync(given, { throwIfNoEntry: false })?.isDirectory() ?? lstatSync(given).isDirectory();
    return { path: isFolder ? realpathSync(given) : join(realpathSync(dirname(given)), basename(given)), isFolder };
  });
}

/** The root packages at, below or around the arguments, and around the `touched` files, which may be gone. */
export function rootPackages(paths: readonly Argument[], touched: readonly string[] = []): string[] {
  const holders = [...paths.filter(({ isFolder }) => !isFolder).map(({ path }) => path), ...touched].map((file) =>
    dirname(file),
  );
  const around = [...new Set(holders)].flatMap((folder) => enclosingPackages(folder).at(-1) ?? []);
  const below = paths.flatMap(({ path, isFolder }) =>
    isFolder ? (enclosingPackages(path).at(-1) ?? packagesBelow(path, searchFilter(path))) : [],
  );
  return [...new Set([...around, ...below])].sort(byText);
}
