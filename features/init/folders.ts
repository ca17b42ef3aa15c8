/** Finds the folders that `init` is given. */
import { byText, type Result, resultOf } from '../../lib/krm';
import {
  disk,
  enclosingPackages,
  type GivenPath,
  isInside,
  looksLikeSetting,
  onlyInGit,
  resolveGiven,
  shortPath,
  type Tree,
} from '../../lib/repo';
import { CATALOG } from '../catalog';
import { messages } from './messages';

/** The absolute path, with links followed. */
function resolveFolder(path: string): string {
  if (onlyInGit(path)?.isFolder) throw messages.failure('folder-not-checked-out', { path });
  const given = disk.stat(path) && resolveGiven(path);
  if (!given?.isFolder) throw messages.failure('not-a-folder', { path });
  return given.path;
}

/** A step after a space in `--steps`, or a setting without `--set`, would be missing from the other folders' Kptfiles. */
function isSlip(word: string): boolean {
  const isStep = CATALOG.names.includes(word.replace(/,.*/s, ''));
  return (isStep && !disk.stat(word)) || looksLikeSetting(word);
}

/** A render of a package that git tracks never reads an ignored folder in it, so steps there would do nothing. */
function ignoredSubpackage(tree: Tree, folder: string, all: readonly string[]): Result | undefined {
  const isIgnored = (path: string): boolean => tree.tracking?.isIgnored(path) ?? false;
  if (!isIgnored(folder)) return undefined;
  const around = [...enclosingPackages(tree, folder), ...all.filter((other) => isInside(folder, other))];
  const holder = around.find((each) => !isIgnored(each));
  return holder === undefined
    ? undefined
    : messages.result('ignored-subpackage', { file: folder, holder: shortPath(holder) });
}

/** Each folder once, and parents before what they hold. A path that cannot be set up gives an error instead. */
export function resolveFolders(tree: Tree, paths: readonly string[]): { folders: GivenPath[]; errors: Result[] } {
  const slip = paths.find(isSlip);
  if (slip !== undefined) throw messages.failure('not-meant-as-folder', { path: slip });
  const folders = new Set<string>();
  const errors: Result[] = [];
  for (const path of paths) {
    try {
      folders.add(resolveFolder(path));
    } catch (thrown) {
      errors.push(resultOf(thrown));
    }
  }
  const named = [...folders];
  for (const folder of named) {
    const error = ignoredSubpackage(tree, folder, named);
    if (!error) continue;
    errors.push(error);
    folders.delete(folder);
  }
  return { folders: [...folders].sort(byText).map((path) => ({ path, isFolder: true })), errors };
}
