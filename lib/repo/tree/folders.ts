/** The folders above a path, and which of them are packages or the top of a git repository. */
import { dirname, join, sep } from 'node:path';
import type { Tree } from './tree';

export const KPTFILE = 'Kptfile';

export function isPackage(tree: Tree, folder: string): boolean {
  const kptfile = tree.stat(join(folder, KPTFILE));
  return kptfile !== undefined && kptfile.kind !== 'folder';
}

export function isTopOfRepository(tree: Tree, folder: string): boolean {
  // This is asked of each kustomization's folder, and `join` takes as long as the look at the disk.
  return tree.stat(`${folder}${sep}.git`) !== undefined;
}

/** The folder and those above it, as far as the top of its git repository. */
export function foldersUp(tree: Tree, folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder || isTopOfRepository(tree, folder) ? [folder] : [folder, ...foldersUp(tree, parent)];
}

export function repositoryRoot(tree: Tree, folder: string): string | undefined {
  return foldersUp(tree, folder).find((each) => isTopOfRepository(tree, each));
}

/** The packages that hold the folder, the nearest first. */
export function enclosingPackages(tree: Tree, folder: string): string[] {
  return foldersUp(tree, folder).filter((each) => isPackage(tree, each));
}
