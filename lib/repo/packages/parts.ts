/** The folders and files that a command is given, where it does not look for packages. */
import { dirname } from 'node:path';
import { count, groupBy, type Result } from '../../krm';
import { isInFolder } from '../layout/files';
import { messages } from '../messages';
import type { GivenPath } from '../tree/disk';
import { enclosingPackages } from '../tree/folders';
import { commonFolder, isInside, shortPath, slashed } from '../tree/paths';
import type { Tree } from '../tree/tree';
import { outsideCommit } from './discover';
import { listSingleFiles } from './listing';
import { hiddenAmong, hiddenNote } from './truceignore';
import { listFolder, type Listing, type ListOptions } from './walk';

/** What is read together, into one workspace: a folder, or all the single files. */
export interface Part {
  /** The folder, or the one that holds all the files. */
  readonly root: string;
  /** If it may be only part of a package, a sentence that says what to give instead. */
  readonly partial: string | undefined;
  /** The options count only for a folder. */
  readonly list: (options?: ListOptions) => Listing;
  /** Takes a path as the layout knows it. */
  readonly holds: (path: string) => boolean;
}

export interface Parts {
  /** The given paths that are not hidden. */
  readonly visible: readonly GivenPath[];
  /** None if all are hidden. */
  readonly parts: readonly Part[];
  /** As in "2 folders and 1 file". */
  readonly description: string;
  readonly notes: readonly Result[];
}

function folderPart(tree: Tree, root: string): Part {
  const holder = enclosingPackages(tree, root).at(-1) ?? root;
  return {
    root,
    partial: holder === root ? undefined : `Give it ${shortPath(holder)}, the package that this folder is part of.`,
    list: (options) => listFolder(tree, root, options),
    holds: (path) => isInFolder(path, slashed(root)),
  };
}

function filesPart(tree: Tree, files: readonly string[]): Part {
  const root = commonFolder(files.map((file) => dirname(file)));
  const paths = new Set(files.map(slashed));
  return {
    root,
    partial: 'Give it the folder instead of single files.',
    list: () => listSingleFiles(tree, root, files),
    holds: (path) => paths.has(path),
  };
}

/** Each folder by itself, and the single files together, so that an autoscaler in one is evidence for a workload in another. */
export function findParts(tree: Tree, given: readonly GivenPath[], options: { readonly verbose: boolean }): Parts {
  const hidden = new Set(hiddenAmong(tree, given));
  // Hidden single files stay if a visible one is given too, since they may be evidence for it.
  const hasVisibleFile = given.some((each) => !each.isFolder && !hidden.has(each));
  const visible = given.filter((each) => !hidden.has(each) || (hasVisibleFile && !each.isFolder));

  const allFolders = new Set(visible.filter(({ isFolder }) => isFolder).map(({ path }) => path));
  const allFiles = new Set(visible.filter(({ isFolder }) => !isFolder).map(({ path }) => path));
  const standsAlone = (path: string): boolean =>
    ![...allFolders].some((folder) => folder !== path && isInside(path, folder));
  const folders = [...allFolders].filter(standsAlone);
  const files = [...allFiles].filter(standsAlone);
  for (const path of [...folders, ...files]) tree.tracking?.revealIfIgnored(path);
  // A file that git ignores is no evidence for one that it tracks.
  const filesByIgnored = groupBy(files, (file) => tree.tracking?.isIgnored(file));
  const passedOver = [...allFolders, ...allFiles].filter(
    (path) => !standsAlone(path) && tree.tracking?.isIgnored(path),
  );
  const hiddenPaths = [...hidden].map(({ path }) => path);
  const amounts = Object.entries({ folder: folders.length, file: files.length });
  return {
    visible,
    parts: [
      ...folders.map((folder) => folderPart(tree, folder)),
      ...[...filesByIgnored.values()].map((alike) => filesPart(tree, alike)),
    ],
    description: amounts.flatMap(([noun, amount]) => (amount > 0 ? count(amount, noun) : [])).join(' and '),
    notes: [
      ...hiddenNote(hiddenPaths, options),
      ...outsideCommit(
        tree,
        visible.filter(({ path }) => !passedOver.includes(path)),
      ),
      ...passedOver.map((file) => messages.result('ignored-file', { file, ignorer: 'git' })),
    ],
  };
}
