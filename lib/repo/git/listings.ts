/** What git says about the files of a revision and of the working tree. None of these commands writes the index. */
import { resolve } from 'node:path';
import { git } from './git';
import { messages } from '../messages';

/** git's modes for what is not a regular file. */
export const Mode = { None: '000000', Link: '120000', Submodule: '160000' };

export function isFileMode(mode: string): boolean {
  return !Object.values(Mode).includes(mode);
}

/** One line of git's raw diff. */
export interface Difference {
  readonly path: string;
  readonly oldMode: string;
  readonly newMode: string;
  readonly oldId: string;
  readonly newId: string;
}

/** As in ":100644 100644 OLD NEW M", then the path. */
const RAW_LINE = /:(\d{6}) (\d{6}) (\w+) (\w+) \w\0([^\0]+)\0/g;

function outputOf(top: string, args: readonly string[]): string {
  const { output, failure } = git(top, args);
  if (failure === undefined) return output.toString();
  const isPartialClone = git(top, ['config', '--get-regexp', 'promisor$']).failure === undefined;
  throw isPartialClone ? messages.failure('partial-clone') : messages.failure('git-failed', { reason: failure });
}

function rawDiff(top: string, command: string, ...args: string[]): Difference[] {
  const output = outputOf(top, [command, '--raw', '--no-abbrev', '--no-renames', '-z', ...args, '--']);
  return [...output.matchAll(RAW_LINE)].map(([, oldMode = '', newMode = '', oldId = '', newId = '', path = '']) => ({
    path: resolve(top, path),
    oldMode,
    newMode,
    oldId,
    newId,
  }));
}

/** The tracked files that differ from the commit's, and those that have only been touched. */
export function differencesFrom(top: string, commit: string): Difference[] {
  return rawDiff(top, 'diff-index', '--ignore-submodules=untracked', commit);
}

/** What each commit after this one has changed, up to HEAD. */
export function differencesInCommitsSince(top: string, commit: string): Difference[] {
  return rawDiff(top, 'log', '--format=', `${commit}..HEAD`);
}

/** An untracked file reads "? PATH", and a tracked one "H MODE ID STAGE", a tab and the path. */
const UNTRACKED = /(?<=^|\0)\? ([^\0]+)/g;
const TRACKED_LINK = new RegExp(`(?<=^|\0). ${Mode.Link} [^\t]+\t([^\0]+)`, 'g');

/** The untracked files that git does not ignore, and the tracked symbolic links. One process lists both. */
export function untrackedAndLinks(top: string): { untracked: string[]; links: string[] } {
  const output = outputOf(top, ['ls-files', '-t', '--stage', '--others', '--exclude-standard', '-z']);
  const pathsBy = (pattern: RegExp): string[] =>
    [...output.matchAll(pattern)].map(([, path = '']) => resolve(top, path));
  return { untracked: pathsBy(UNTRACKED), links: pathsBy(TRACKED_LINK) };
}
