/** The folders and files that a command is given, where it does not look for packages. */
import { dirname } from 'node:path';
import { count } from '../../krm';
import { isInFolder } from '../layout/files';
import type { GivenPath } from '../tree/disk';
import { listFolder, type ListOptions, listSingleFiles } from './listing';
import { commonFolder, isInside, slashed } from '../tree/paths';
import type { Tree } from '../tree/tree';
import type { Listing } from './walk';

export interface Inputs {
  readonly folders: readonly string[];
  readonly files: readonly string[];
}

/** What is read together, into one workspace. */
export interface Part {
  readonly root: string;
  /** Otherwise it is all the single files, and `root` is their common folder. */
  readonly isFolder: boolean;
  /** The options count only for a folder. */
  readonly list: (options?: ListOptions) => Listing;
  /** Takes a path as the layout knows it. */
  readonly holds: (path: string) => boolean;
}

/** The given paths, once each, less those that are inside another. */
export function distinctInputs(given: readonly GivenPath[]): Inputs {
  const folders = new Set(given.filter(({ isFolder }) => isFolder).map(({ path }) => path));
  const files = new Set(given.filter(({ isFolder }) => !isFolder).map(({ path }) => path));
  const standsAlone = (path: string): boolean =>
    ![...folders].some((folder) => folder !== path && isInside(path, folder));
  return { folders: [...folders].filter(standsAlone), files: [...files].filter(standsAlone) };
}

/** As in "2 folders and 1 file". */
export function describeInputs({ folders, files }: Inputs): string {
  const amounts = Object.entries({ folder: folders.length, file: files.length });
  return amounts.flatMap(([noun, amount]) => (amount > 0 ? count(amount, noun) : [])).join(' and ');
}

function folderPart(tree: Tree, root: string): Part {
  return {
    root,
    isFolder: true,
    list: (options) => listFolder(tree, root, options),
    holds: (path) => isInFolder(path, slashed(root)),
  };
}

function filesPart(tree: Tree, files: readonly string[]): Part {
  const root = commonFolder(files.map((file) => dirname(file)));
  const paths = new Set(files.map(slashed));
  return { root, isFolder: false, list: () => listSingleFiles(tree, root, files), holds: (path) => paths.has(path) };
}

/** Each folder by itself, and the single files together, so that an autoscaler in one is evidence for a workload in another. */
export function partsOf(tree: Tree, { folders, files }: Inputs): Part[] {
  const parts = folders.map((folder) => folderPart(tree, folder));
  return files.length > 0 ? [...parts, filesPart(tree, files)] : parts;
}
