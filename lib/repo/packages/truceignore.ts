/**
 * What `.truceignore` hides: whole root packages, and loose files, which are those in no package. Commands and features
 * never look at it. The search for packages and files leaves out what is hidden, and `Layout.isHidden` tells the objects
 * that are read as evidence only.
 */
import { dirname, join, resolve, sep } from 'node:path';
import { byText, groupBy, type Result, some } from '../../krm';
import { decodeText } from '../../krm/encoding';
import { rootPackageFinder } from '../layout/files';
import { messages } from '../messages';
import { disk, type GivenPath } from '../tree/disk';
import { isPackage, KPTFILE, repositoryRoot } from '../tree/folders';
import { isInside, shortPath } from '../tree/paths';
import type { Tree } from '../tree/tree';
import { MATCHES_NOTHING, type PathMatcher, readIgnoreFile } from './ignore-file';

export const TRUCEIGNORE = '.truceignore';

/** What is hidden in the git repository that starts at `repository`. Outside git, the current folder is the top. */
export function hiddenIn(tree: Tree, repository: string | undefined): PathMatcher {
  const top = repository ?? process.cwd();
  // If an older revision had its own, hiding a package would look like deleting it.
  const matches = readIgnoreFile(tree.tracking ?? disk, top, TRUCEIGNORE, decodeText);
  if (matches === MATCHES_NOTHING) return matches;
  const rootAround = rootPackageFinder((folder) => isPackage(tree, folder), repository);
  return (path) => {
    const absolute = resolve(path);
    const root = rootAround(path.endsWith(sep) ? absolute : dirname(absolute));
    // All of a package goes with its Kptfile, since kpt renders and applies all of it whatever truce hides.
    const deciding = root === undefined ? path : join(root, KPTFILE);
    const isBelowTop = resolve(deciding) !== top && isInside(resolve(deciding), top);
    return isBelowTop && matches(deciding);
  };
}

/** What is hidden in the repository that holds the folder. */
export function hiddenAround(tree: Tree, folder: string): PathMatcher {
  return hiddenIn(tree, repositoryRoot(tree, folder));
}

/** `vendor/*` does not match the folder itself, but leaves nothing in it. */
function hidesFolder(tree: Tree, folder: string, hides: PathMatcher): boolean {
  if (hides(folder + sep)) return true;
  const entries = tree.stat(folder)?.kind === 'folder' ? tree.list(folder) : [];
  const paths = entries.map(({ name, kind }) => join(folder, name) + (kind === 'folder' ? sep : ''));
  return paths.length > 0 && paths.every(hides);
}

/** Those of the paths that are hidden, each in its own repository. They need not exist. */
export function hiddenAmong(tree: Tree, paths: readonly GivenPath[]): GivenPath[] {
  const byFolder = groupBy(paths, ({ path, isFolder }) => (isFolder ? path : dirname(path)));
  const byRepository = groupBy(byFolder, ([folder]) => repositoryRoot(tree, folder));
  return [...byRepository].flatMap(([repository, folders]) => {
    const hides = hiddenIn(tree, repository);
    if (hides === MATCHES_NOTHING) return [];
    const inRepository = folders.flatMap(([, inFolder]) => inFolder);
    return inRepository.filter(({ path, isFolder }) => (isFolder ? hidesFolder(tree, path, hides) : hides(path)));
  });
}

/** One line for these absolute paths, unless there are none. Only with `verbose` does it name them all. */
export function hiddenNote(paths: readonly string[], { verbose = false } = {}): Result[] {
  const names = [...new Set(paths)].map(shortPath).sort(byText);
  return names.length === 0 ? [] : [messages.result('hidden', { paths: verbose ? names.join(', ') : some(names) })];
}
