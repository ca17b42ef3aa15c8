import { spawnSync } from 'node:child_process';
import { dirname, join, resolve } from 'node:path';
import { disk } from '../tree/disk';
import { messages } from '../messages';
import type { Tree } from '../tree/tree';

function isTopOfRepository(tree: Tree, folder: string): boolean {
  return tree.stat(join(folder, '.git')) !== undefined;
}

/** The folder and those above it, as far as the top of its git repository. */
export function foldersUp(tree: Tree, folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder || isTopOfRepository(tree, folder) ? [folder] : [folder, ...foldersUp(tree, parent)];
}

export function repositoryRoot(tree: Tree, folder: string): string | undefined {
  return foldersUp(tree, folder).find((each) => isTopOfRepository(tree, each));
}

const MAX_OUTPUT_BYTES = 2 ** 30;

/**
 * git gives its hooks variables that describe their repository as seen from its top. In a subfolder, GIT_DIR would make
 * that the top. The index is the one of the commit in the making, and means nothing to another repository.
 */
function environmentIn(folder: string): NodeJS.ProcessEnv {
  const isHooksRepository = repositoryRoot(disk, folder) === repositoryRoot(disk, process.cwd());
  const GIT_INDEX_FILE = isHooksRepository ? process.env.GIT_INDEX_FILE : undefined;
  return { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_COMMON_DIR: undefined, GIT_INDEX_FILE };
}

interface GitResult {
  readonly output: Buffer;
  /** Why it failed, if it did. */
  readonly failure?: string;
}

/** Runs a git command that only reads. A partial clone would otherwise fetch what it lacks. */
export function git(cwd: string, args: readonly string[], input = ''): GitResult {
  const env = { ...environmentIn(cwd), GIT_NO_LAZY_FETCH: '1' };
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd, env, input, maxBuffer: MAX_OUTPUT_BYTES });
  return status === 0
    ? { output: stdout }
    : { output: Buffer.alloc(0), failure: error?.message ?? stderr.toString().trim() };
}

/** The paths that a git command lists, made absolute; or else why it failed. */
export function listPaths(cwd: string, args: readonly string[]): { paths: string[]; failure?: string } {
  const { output, failure } = git(cwd, args);
  const listed = output.toString().split('\0').filter(Boolean);
  return { paths: listed.map((path) => resolve(cwd, path)), failure };
}

/** The files that `git diff` shows as added, changed or deleted, given these arguments. */
export function changedFiles(comparison: readonly string[]): string[] {
  const root = repositoryRoot(disk, process.cwd());
  if (root === undefined) throw messages.failure('no-repository');
  const { paths, failure } = listPaths(root, ['diff', '--name-only', '--no-renames', '-z', ...comparison, '--']);
  if (failure !== undefined) throw messages.failure('git-failed', { reason: failure });
  return paths;
}

/** What git ignores below the folder: files, and folders as a whole. Nothing, without git or a repository. */
export function ignoredPaths(tree: Tree, folder: string): Set<string> {
  if (repositoryRoot(tree, folder) === undefined) return new Set();
  return new Set(
    listPaths(folder, ['ls-files', '--others', '--ignored', '--exclude-standard', '--directory', '-z']).paths,
  );
}

/** The tracked and the untracked files whose names end in one of these, less the ignored ones. Undefined if git fails. */
export function filesEndingIn(top: string, endings: readonly string[]): string[] | undefined {
  const patterns = endings.map((ending) => `*${ending}`);
  const { paths, failure } = listPaths(top, [
    'ls-files',
    '--cached',
    '--others',
    '--exclude-standard',
    '-z',
    '--',
    ...patterns,
  ]);
  return failure === undefined ? paths : undefined;
}

/** Files whose names end in one of `endings` and that hold none of the words. It may miss some, and all if git fails. */
export function filesWithout(top: string, words: readonly string[], endings: readonly string[]): Set<string> {
  const options = ['--files-without-match', '--fixed-strings', '--untracked', '--no-color', '-z'];
  const patterns = [...words.flatMap((word) => ['-e', word]), '--', ...endings.map((ending) => `*${ending}`)];
  return new Set(listPaths(top, ['grep', ...options, ...patterns]).paths);
}
