/** What git says about the files of a revision and of the working tree. None of these commands writes the index. */
import { resolve } from 'node:path';
import { groupBy } from '../../krm';
import { disk } from '../tree/disk';
import { repositoryRoot } from '../tree/folders';
import { commonFolder } from '../tree/paths';
import type { Tree } from '../tree/tree';
import { ask, git, listPaths, pathsIn, readHistory } from './git';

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

function rawDiff(top: string, command: string, ...args: string[]): ChangedFile[] {
  const output = readHistory(top, [command, '--raw', '--no-abbrev', '--no-renames', '-z', ...args, '--']).toString();
  return [...output.matchAll(RAW_LINE)].map(([, oldMode = '', newMode = '', oldId = '', newId = '', path = '']) => ({
    path: resolve(top, path),
    oldMode,
    newMode,
    oldId,
    newId,
  }));
}

/** The tracked files that differ from the commit's, and those that have only been touched. */
export function differencesFrom(top: string, commit: string): ChangedFile[] {
  return rawDiff(top, 'diff-index', '--ignore-submodules=untracked', commit);
}

/** What each commit after this one has changed, up to HEAD. */
export function differencesInCommitsSince(top: string, commit: string): ChangedFile[] {
  return rawDiff(top, 'log', '--format=', `${commit}..HEAD`);
}

const LIST_UNTRACKED = ['ls-files', '--others', '--exclude-standard', '-z'];

/** An untracked file reads "? PATH", and a tracked one "H MODE ID STAGE", a tab and the path. */
const UNTRACKED = /(?<=^|\0)\? ([^\0]+)/g;
const TRACKED_LINK = new RegExp(`(?<=^|\0). ${Mode.Link} [^\t]+\t([^\0]+)`, 'g');

/** The untracked files that git does not ignore, and the tracked symbolic links. One process lists both. */
export function untrackedAndLinks(top: string): { untracked: string[]; links: string[] } {
  const output = git(top, ...LIST_UNTRACKED, '-t', '--stage');
  const pathsBy = (pattern: RegExp): string[] =>
    [...output.matchAll(pattern)].map(([, path = '']) => resolve(top, path));
  return { untracked: pathsBy(UNTRACKED), links: pathsBy(TRACKED_LINK) };
}

/** The files in and around these folders that git neither tracks nor ignores. Each repository is asked once. */
export function untrackedFiles(folders: readonly string[]): Set<string> {
  const byRepository = groupBy(folders, (folder) => repositoryRoot(disk, folder));
  byRepository.delete(undefined);
  return new Set([...byRepository.values()].flatMap((inside) => listPaths(commonFolder(inside), ...LIST_UNTRACKED)));
}

/** What git ignores below the folder: files, and folders as a whole. Nothing, outside a repository. */
export function ignoredPaths(tree: Tree, folder: string): Set<string> {
  if (repositoryRoot(tree, folder) === undefined) return new Set();
  try {
    return new Set(listPaths(folder, ...LIST_UNTRACKED, '--ignored', '--directory'));
  } catch (error) {
    // git 2.39 has an internal error below an ignored folder. The user has named this one, so all of it counts.
    const isIgnored = ask(folder, 'check-ignore', '--quiet', '.') !== undefined;
    if (isIgnored) return new Set();
    throw error;
  }
}

function pathspecsFor(endings: readonly string[]): string[] {
  return ['--', ...endings.map((ending) => `*${ending}`)];
}

/** The tracked and the untracked files whose names end in one of these, less the ignored ones. */
export function filesEndingIn(top: string, endings: readonly string[]): string[] {
  return listPaths(top, ...LIST_UNTRACKED, '--cached', ...pathspecsFor(endings));
}

/** Files whose names end in one of `endings` and that hold none of the words. It may miss some. */
export function filesWithout(top: string, words: readonly string[], endings: readonly string[]): Set<string> {
  // With the setting submodule.recurse, git would refuse --untracked.
  const scope = ['--untracked', '--no-recurse-submodules'];
  const options = ['--files-without-match', '--fixed-strings', '--no-color', '-z'];
  const patterns = words.flatMap((word) => ['-e', word]);
  const output = ask(top, 'grep', ...scope, ...options, ...patterns, ...pathspecsFor(endings));
  return new Set(pathsIn(top, output ?? ''));
}
