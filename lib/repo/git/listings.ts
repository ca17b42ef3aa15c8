/** What git says about the files of a revision and of the working tree. None of these commands writes the index. */
import { resolve } from 'node:path';
import type { Substitute } from '../tree/layered-tree';
import type { Blobs } from './blobs';
import { ask, pathsIn, readHistory } from './git';

/** git's modes for what is not a regular file. */
export const Mode = { None: '000000', Link: '120000', Submodule: '160000' };

export function isFileMode(mode: string): boolean {
  return !Object.values(Mode).includes(mode);
}

/** One line of git's raw diff. */
export interface ChangedFile {
  readonly path: string;
  readonly oldMode: string;
  readonly newMode: string;
  readonly oldId: string;
  readonly newId: string;
}

/** As in ":100644 100644 OLD NEW M", then the path. */
const RAW_LINE = /:(\d{6}) (\d{6}) (\w+) (\w+) \w\0([^\0]+)\0/g;

export function rawDiff(top: string, command: string, ...args: string[]): ChangedFile[] {
  const output = readHistory(top, [command, '--raw', '--no-abbrev', '--no-renames', '-z', ...args, '--']).toString();
  return [...output.matchAll(RAW_LINE)].map(([, oldMode = '', newMode = '', oldId = '', newId = '', path = '']) => ({
    path: resolve(top, path),
    oldMode,
    newMode,
    oldId,
    newId,
  }));
}

/** A changed file as it was. */
export function oldVersion({ oldMode, oldId }: ChangedFile, blobs: Blobs): Substitute | undefined {
  if (oldMode === Mode.None || oldMode === Mode.Submodule) return undefined;
  return { kind: oldMode === Mode.Link ? 'link' : 'file', bytes: () => blobs.get(oldId) };
}

/** What each commit after this one has changed, up to HEAD. */
export function differencesInCommitsSince(top: string, commit: string): ChangedFile[] {
  return rawDiff(top, 'log', '--format=', `${commit}..HEAD`);
}

/** Tracked files whose names end in one of `endings` and that hold none of the words. It may miss some. */
export function filesWithout(top: string, words: readonly string[], endings: readonly string[]): Set<string> {
  const options = ['--no-recurse-submodules', '--files-without-match', '--fixed-strings', '--no-color', '-z'];
  const patterns = words.flatMap((word) => ['-e', word]);
  const output = ask(top, 'grep', ...options, ...patterns, '--', ...endings.map((ending) => `*${ending}`));
  return new Set(pathsIn(top, output ?? ''));
}
