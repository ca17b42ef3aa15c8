/** Finds the packages that paths stand for. */
import { basename, dirname, join, sep } from 'node:path';
import { byText, type Result } from '../../krm';
import { messages } from '../messages';
import { disk, type GivenPath } from '../tree/disk';
import { enclosingPackages, isPackage, repositoryRoot } from '../tree/folders';
import { isUndecodable, type Tree } from '../tree/tree';
import { hiddenAmong, hiddenAround, hiddenNote, TRUCEIGNORE } from './truceignore';

export const NEVER_SEARCHED = ['.git', 'node_modules'];

/**
 * The outermost packages, and the folders that cannot be searched because their names are not UTF-8. Folders that
 * `.truceignore` hides are added to `hidden` instead.
 */
function packagesBelow(tree: Tree, start: string, hidden: Set<string>): string[] {
  const hides = hiddenAround(tree, start);
  function search(folder: string): string[] {
    if (hides(folder + sep)) {
      hidden.add(folder);
      return [];
    }
    if (isPackage(tree, folder) || isUndecodable(tree, folder)) return [folder];
    const subfolders = tree.list(folder).flatMap(({ name, kind }) => (kind === 'folder' ? join(folder, name) : []));
    return subfolders.flatMap((subfolder) => (NEVER_SEARCHED.includes(basename(subfolder)) ? [] : search(subfolder)));
  }
  return search(start);
}

/** A change to `.truceignore` may have brought any package to light, so it stands for its whole repository. */
function asGiven(tree: Tree, touched: string): GivenPath {
  const folder = dirname(touched);
  const isIgnoreFile = basename(touched) === TRUCEIGNORE && repositoryRoot(tree, folder) === folder;
  return isIgnoreFile ? { path: folder, isFolder: true } : { path: touched, isFolder: false };
}

export interface Search {
  readonly roots: readonly string[];
  /** About the folders that were passed over or are hidden. */
  readonly notes: readonly Result[];
}

interface SearchOptions {
  /** Files, which may be gone, whose packages are wanted too. */
  readonly touched?: readonly string[] | undefined;
  readonly verbose?: boolean;
}

/** The root packages that hold a given path or lie in one. */
export function findPackages(
  tree: Tree,
  given: readonly GivenPath[],
  { touched = [], verbose }: SearchOptions = {},
): Search {
  const rootAround = (folder: string): string | undefined => enclosingPackages(tree, folder).at(-1);
  const isUnsearchable = (folder: string): boolean => isUndecodable(tree, folder);
  const named = [...given, ...touched.map((file) => asGiven(tree, file))];
  const hiddenNamed = new Set(hiddenAmong(tree, named));
  const visible = named.filter((each) => !hiddenNamed.has(each));
  const files = visible.filter(({ isFolder }) => !isFolder).map(({ path }) => path);
  const folders = visible.filter(({ isFolder }) => isFolder).map(({ path }) => path);

  const ofFiles = [...new Set(files.map((file) => dirname(file)))].flatMap(
    (folder) => rootAround(folder) ?? (isUnsearchable(folder) ? folder : []),
  );
  const hiddenBelow = new Set<string>();
  const ofFolders = folders.flatMap((folder) => rootAround(folder) ?? packagesBelow(tree, folder, hiddenBelow));
  // A search may have entered another repository, which has a `.truceignore` of its own.
  const searched = ofFolders.map((path) => ({ path, isFolder: true }));
  for (const { path } of hiddenAmong(tree, searched)) hiddenBelow.add(path);

  const found = [...new Set([...ofFiles, ...ofFolders])].filter((folder) => !hiddenBelow.has(folder)).sort(byText);
  const roots = found.filter((folder) => !isUnsearchable(folder));
  const passedOver = found.filter(isUnsearchable).map((file) => messages.result('name-passed-over', { file }));
  // What the search has come across is told only on request, or where it explains why no package was found.
  const hidden = [...[...hiddenNamed].map(({ path }) => path), ...(verbose || roots.length === 0 ? hiddenBelow : [])];
  return { roots, notes: [...passedOver, ...hiddenNote(hidden, { verbose })] };
}

/** A warning for each named path that `--staged` does not see. */
export function outsideCommit(tree: Tree, given: readonly GivenPath[]): Result[] {
  const unseen = given.filter(({ path }) => tree.tracking?.isOutsideCommit(path));
  return unseen.map(({ path }) => messages.result('not-in-commit', { file: path }));
}

/** Like `findPackages`, for paths that the user has typed. Those may be in a package that git ignores, such as one that a script has built. */
export function findNamedPackages(tree: Tree, given: readonly GivenPath[], options: SearchOptions): Search {
  for (const { path, isFolder } of given) {
    const folder = isFolder ? path : dirname(path);
    const isInPackage = enclosingPackages(tree, folder).length > 0;
    if (!isInPackage) tree.tracking?.revealIfIgnored(enclosingPackages(disk, folder).at(-1) ?? path);
  }
  const { roots, notes } = findPackages(tree, given, options);
  return { roots, notes: [...notes, ...outsideCommit(tree, given)] };
}
