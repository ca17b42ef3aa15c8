/** Which packages a plan has to read, and which of them the user has asked about. */
import { resolve } from 'node:path';
import {
  disk,
  findPackages,
  type GivenPath,
  isInside,
  messages as fileMessages,
  repositoryRoot,
  resolveGiven,
  type Revision,
  type Search,
  shortPath,
  type Tree,
} from '../../lib/repo';
import { messages } from './messages';

/** A path may be that of something which the change deletes. */
export function absolutePaths(given: readonly string[]): string[] {
  return given.map((path) => (disk.stat(resolve(path)) ? resolveGiven(path).path : resolve(path)));
}

export function commonRepository(paths: readonly string[]): string {
  const [first = process.cwd()] = paths;
  const top = repositoryRoot(disk, first);
  if (top === undefined) throw fileMessages.failure('no-repository', { file: first });
  const file = paths.find((path) => repositoryRoot(disk, path) !== top);
  if (file !== undefined) throw messages.failure('several-repositories', { file });
  return top;
}

/** Searches for the root packages of those paths that the tree has. */
export function searchAround(tree: Tree, paths: readonly string[]): Search {
  const present = paths.flatMap((path): GivenPath | [] => {
    const stat = tree.stat(path);
    return stat ? { path, isFolder: stat.kind === 'folder' } : [];
  });
  return findPackages(tree, present);
}

/** Whether the path is one of the others, holds one or lies in one. */
export function overlapsAny(path: string, others: readonly string[]): boolean {
  return others.some((other) => isInside(path, other) || isInside(other, path));
}

export function requireExisting({ before, after }: Revision, paths: readonly string[]): void {
  const file = paths.find((path) => after.isIgnored(path) || (!before.stat(path) && !after.stat(path)));
  if (file === undefined) return;
  const uncommitted = 'git would not commit it; to compare it with another folder, use "truce plan --before OLD NEW"';
  const reason = disk.stat(file) ? uncommitted : 'no such file or directory';
  throw fileMessages.failure('file-error', { file, verb: 'read', reason });
}

export function requirePackage({ before, after }: Revision, paths: readonly string[]): void {
  const hasPackage = (tree: Tree): boolean => {
    const { roots, notes } = searchAround(tree, paths);
    return roots.length + notes.length > 0;
  };
  if ([after, before].some(hasPackage)) return;
  throw messages.failure('nothing-to-plan', { paths: paths.map(shortPath).join(', ') });
}
