/** Finds the commit that a change is compared with. */
import { shellCommand } from '../../krm';
import { ask, git } from './git';
import { messages } from '../messages';

export interface Base {
  /** A commit's id. Before the first commit, that of the empty tree. */
  readonly id: string;
  /** Whether commits may lie between it and the working tree. */
  readonly mayHaveSuccessors: boolean;
}

function lookUp(top: string, ref: string, ...options: string[]): string | undefined {
  return ask(top, 'rev-parse', '--verify', '--quiet', ...options, '--end-of-options', ref);
}

const REMOTE = 'origin';

/** A shallow clone mostly has one branch only, so another has to be named. */
function fetchCommand(ref: string): string {
  const name = ref.replace(/[~^].*/s, '');
  const mayBeBranch = !/^(HEAD|@|[\da-f]{7,})$/.test(name);
  const refspec = name.startsWith(`${REMOTE}/`)
    ? `${name.slice(REMOTE.length + 1)}:refs/remotes/${name}`
    : `${name}:${name}`;
  return shellCommand(['git', 'fetch', '--unshallow', ...(mayBeBranch ? [REMOTE, refspec] : [])]);
}

export function isShallow(top: string): boolean {
  return git(top, 'rev-parse', '--is-shallow-repository') === 'true';
}

function commitNamed(top: string, ref: string): string {
  const id = lookUp(top, `${ref}^{commit}`);
  if (id !== undefined) return id;
  if (isShallow(top)) throw messages.failure('shallow-clone', { revision: ref, command: fetchCommand(ref) });
  throw messages.failure('unknown-revision', { ref });
}

function mergeBase(top: string, ref: string): string {
  const id = ask(top, 'merge-base', commitNamed(top, ref), 'HEAD');
  if (id !== undefined) return id;
  if (!isShallow(top)) throw messages.failure('no-merge-base', { ref });
  throw messages.failure('shallow-clone', { revision: `${ref}...HEAD`, command: 'git fetch --unshallow' });
}

function isBranch(top: string, ref: string): boolean {
  return /^refs\/(heads|remotes)\//.test(lookUp(top, ref, '--symbolic-full-name') ?? '');
}

export function lastCommit(top: string): Base {
  const id = lookUp(top, 'HEAD') ?? git(top, 'hash-object', '-t', 'tree', '--stdin');
  return { id, mayHaveSuccessors: false };
}

/** Without `ref` it is HEAD, unless pre-commit names a range of commits, as it does in a push and with `--from-ref`. */
export function findBase(top: string, ref: string | undefined): Base {
  const { PRE_COMMIT_FROM_REF: startOfRange } = process.env;
  if (ref !== undefined) {
    return { id: isBranch(top, ref) ? mergeBase(top, ref) : commitNamed(top, ref), mayHaveSuccessors: true };
  }
  if (startOfRange) return { id: mergeBase(top, startOfRange), mayHaveSuccessors: true };
  return lastCommit(top);
}
