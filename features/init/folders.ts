/** Finds the folders that `init` is given. */
import { byText, type Result, resultOf } from '../../lib/krm';
import { disk, type GivenPath, resolveGiven } from '../../lib/repo';
import { CATALOG } from '../catalog';
import { messages } from './messages';

/** The absolute path, with links followed. */
function resolveFolder(path: string): string {
  const given = disk.stat(path) && resolveGiven(path);
  if (!given?.isFolder) throw messages.failure('not-a-folder', { path });
  return given.path;
}

/** A step after a space in `--steps`, or a setting without `--set`, would be missing from the other folders' Kptfiles. */
function isSlip(word: string): boolean {
  const isStep = CATALOG.names.includes(word.replace(/,.*/s, ''));
  const isSetting = /^\w[\w.-]*=/.test(word);
  return (isStep || isSetting) && !disk.stat(word);
}

/** Each folder once, and parents before what they hold. A path that is no folder gives an error instead. */
export function resolveFolders(paths: readonly string[]): { folders: GivenPath[]; errors: Result[] } {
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
  return { folders: [...folders].sort(byText).map((path) => ({ path, isFolder: true })), errors };
}
