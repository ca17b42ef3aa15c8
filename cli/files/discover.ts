/** Finds the packages that paths stand for. */
import { basename, dirname, join } from 'node:path';
import { byText, once, type Result } from '../../lib/krm';
import type { GivenPath } from './disk';
import { foldersUp, ignoredPaths } from './git';
import { isUndecodable } from './names';
import { messages } from './messages';
import type { Tree } from './tree';

export const KPTFILE = 'Kptfile';

export type FolderFilter = (folder: string) => boolean;

function isPackage(tree: Tree, folder: string): boolean {
  const kptfile = tree.stat(join(folder, KPTFILE));
  return kptfile !== undefined && kptfile.kind !== 'folder';
}

/** The packages that hold the folder, the nearest first. */
export function enclosingPackages(tree: Tree, folder: string): string[] {
  return foldersUp(tree, folder).filter((each) => isPackage(tree, each));
}

/** Tells the folders that a search from `start` stays out of, until it is inside a package. */
export function searchFilter(tree: Tree, start: string): FolderFilter {
  const ignored = once(() => ignoredPaths(tree, start));
  return (folder) => ['.git', 'node_modules'].includes(basename(folder)) || ignored().has(folder);
}

/** Also the folders whose names keep the search out. */
function packagesBelow(tree: Tree, folder: string, skips: FolderFilter): string[] {
  if (isPackage(tree, folder) || isUndecodable(tree, folder)) return [folder];
  const subfolders = tree.list(folder).flatMap(({ name, kind }) => (kind === 'folder' ? join(folder, name) : []));
  return subfolders.flatMap((subfolder) => (skips(subfolder) ? [] : packagesBelow(tree, subfolder, skips)));
}

export interface Search {
  readonly roots: readonly string[];
  /** A warning for each folder that could not be searched. */
  readonly passedOver: readonly Result[];
}

/** The root packages at, below or around the given paths, and around the `touched` files, which may be gone. */
export function rootPackages(tree: Tree, given: readonly GivenPath[], touched: readonly string[] = []): Search {
  const rootAround = (folder: string): string | undefined => enclosingPackages(tree, folder).at(-1);
  const isClosed = (folder: string): boolean => isUndecodable(tree, folder);
  const files = [...given.filter(({ isFolder }) => !isFolder).map(({ path }) => path), ...touched];
  const folders = given.filter(({ isFolder }) => isFolder).map(({ path }) => path);

  const ofFiles = [...new Set(files.map((file) => dirname(file)))].flatMap(
    (folder) => rootAround(folder) ?? (isClosed(folder) ? folder : []),
  );
  const ofFolders = folders.flatMap(
    (folder) => rootAround(folder) ?? packagesBelow(tree, folder, searchFilter(tree, folder)),
  );
  const found = [...new Set([...ofFiles, ...ofFolders])].sort(byText);
  return {
    roots: found.filter((folder) => !isClosed(folder)),
    passedOver: found.filter(isClosed).map((file) => messages.result('name-passed-over', { file })),
  };
}
