/** Finds the folders that `init` is given, which need not exist yet. */
import { basename, dirname, join } from 'node:path';
import { byText, resultOf } from '../../lib/krm';
import { disk, resolveGiven } from '../../lib/repo/tree/disk';
import { type Finding, toFinding } from '../../cli/output/finding';
import { FUNCTION_NAMES } from '../catalog';
import { messages } from './messages';

/** The absolute path that the folder has, or will have. Links are followed as far as it exists. */
function resolveFolder(path: string): string {
  const parent = dirname(path);
  if (!disk.stat(path) && parent !== path) return join(resolveFolder(parent), basename(path));
  const given = resolveGiven(path);
  if (!given.isFolder) throw messages.failure('not-a-folder', { path });
  return given.path;
}

/** A step after a space in `--steps`, or a setting without `--set`, would otherwise become a new folder. */
function isSlip(word: string): boolean {
  const isStep = FUNCTION_NAMES.includes(word.replace(/,.*/s, ''));
  const isSetting = /^\w[\w.-]*=/.test(word);
  return (isStep || isSetting) && !disk.stat(word);
}

/** Each folder once, and parents before what they hold. A path that can be no folder gives an error instead. */
export function resolveFolders(paths: readonly string[]): { folders: string[]; errors: Finding[] } {
  const slip = paths.find(isSlip);
  if (slip !== undefined) throw messages.failure('not-meant-as-folder', { path: slip });
  const folders = new Set<string>();
  const errors: Finding[] = [];
  for (const path of paths) {
    try {
      // What an unset variable leaves behind must not stand for the current folder.
      if (path === '') throw messages.failure('not-a-folder', { path });
      folders.add(resolveFolder(path));
    } catch (thrown) {
      errors.push(toFinding(resultOf(thrown)));
    }
  }
  return { folders: [...folders].sort(byText), errors };
}
