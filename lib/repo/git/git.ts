/** Runs git, and only ever to read. */
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { join, resolve, sep } from 'node:path';
import { messages } from '../messages';
import { disk } from '../tree/disk';
import { repositoryRoot } from '../tree/folders';
import { GitError } from '../tree/tree';

const MAX_OUTPUT_BYTES = 2 ** 30;
/** The exit code with which some of git's commands answer "no" or "none". */
const NO = 1;
/** An option such as `git --literal-pathspecs commit` reaches a hook as one of these. */
const USUAL_PATHSPECS = {
  GIT_LITERAL_PATHSPECS: '0',
  GIT_GLOB_PATHSPECS: '0',
  GIT_NOGLOB_PATHSPECS: '0',
  GIT_ICASE_PATHSPECS: '0',
};

/**
 * git gives its hooks variables that describe their repository as seen from its top. In a subfolder, GIT_DIR would make
 * that the top. The index is the one of the commit in the making, and means nothing to another repository.
 */
function environmentIn(folder: string): NodeJS.ProcessEnv {
  const isHooksRepository = repositoryRoot(disk, folder) === repositoryRoot(disk, process.cwd());
  const GIT_INDEX_FILE = isHooksRepository ? process.env.GIT_INDEX_FILE : undefined;
  return { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_COMMON_DIR: undefined, GIT_INDEX_FILE };
}

function spawnGit(cwd: string, args: readonly string[], input = ''): SpawnSyncReturns<Buffer> {
  // A partial clone would otherwise fetch what it lacks.
  const env = { ...environmentIn(cwd), ...USUAL_PATHSPECS, GIT_NO_LAZY_FETCH: '1' };
  return spawnSync('git', args, { cwd, env, input, maxBuffer: MAX_OUTPUT_BYTES });
}

function failureOf({ error, stderr }: SpawnSyncReturns<Buffer>): GitError {
  return new GitError(messages.result('git-failed', { reason: error?.message ?? stderr.toString().trim() }));
}

function outputOf(result: SpawnSyncReturns<Buffer>): string {
  if (result.status !== 0) throw failureOf(result);
  return result.stdout.toString().replace(/\n$/, '');
}

/** What a command prints, without its last line feed. Throws if it fails. */
export function git(cwd: string, ...args: string[]): string {
  return outputOf(spawnGit(cwd, args));
}

/** The same for a command that may answer "no", which gives undefined. */
export function ask(cwd: string, ...args: string[]): string | undefined {
  const result = spawnGit(cwd, args);
  return result.status === NO ? undefined : outputOf(result);
}

/** Makes the names that git lists absolute. They need none of the tidying that `resolve` is slow at, but for a folder's. */
export function resolverIn(top: string): (name: string) => string {
  const prefix = join(top, sep);
  return (name) => (sep === '/' && !name.endsWith('/') ? prefix + name : resolve(top, name));
}

/** The paths that a command has listed with `-z`, made absolute. */
export function pathsIn(top: string, output: string): string[] {
  return output.split('\0').filter(Boolean).map(resolverIn(top));
}

export function listPaths(cwd: string, ...args: string[]): string[] {
  return pathsIn(cwd, git(cwd, ...args));
}

/** For a command that reads the files of commits, which a partial clone may lack. */
export function readHistory(top: string, args: readonly string[], input?: string): Buffer {
  const result = spawnGit(top, args, input);
  if (result.status === 0) return result.stdout;
  const isPartialClone = ask(top, 'config', '--get-regexp', 'promisor$') !== undefined;
  throw isPartialClone ? new GitError(messages.result('partial-clone')) : failureOf(result);
}
