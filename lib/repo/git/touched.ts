/** The files that commits add, change or delete. */
import { basename, dirname } from 'node:path';
import { memoized, type Result } from '../../krm';
import { MANIFEST_EXTENSION } from '../layout/files';
import { messages } from '../messages';
import { disk } from '../tree/disk';
import { KPTFILE, repositoryRoot } from '../tree/folders';
import { isInside } from '../tree/paths';
import type { Tree } from '../tree/tree';
import { findPackages } from '../packages/discover';
import { hiddenAmong } from '../packages/truceignore';
import { ask } from './git';
import { type ChangedFile, isFileMode, rawDiff } from './listings';

export function currentRepository(): string {
  const top = repositoryRoot(disk, process.cwd());
  if (top === undefined) throw messages.failure('no-repository');
  return top;
}

/** The files that `git diff` shows as added, changed or deleted, given these arguments. */
function changedFiles(...comparison: string[]): ChangedFile[] {
  return rawDiff(currentRepository(), 'diff', ...comparison);
}

/** Where there is no common ancestor, as in a shallow clone, pre-commit compares the two ends too. */
export function pointOfDeparture(from: string, to = 'HEAD'): string {
  return ask(currentRepository(), 'merge-base', '--end-of-options', from, to) ?? from;
}

/** From where the branch left `from`, up to `to` or else the working tree. */
function changedSince(from: string, to?: string): ChangedFile[] {
  const start = pointOfDeparture(from, to);
  return changedFiles('--end-of-options', start, ...(to === undefined ? [] : [to]));
}

/**
 * As in `pre-commit run --all-files`, which asks about the tracked files as they are on the disk. git names the index
 * to the hooks of a commit, and pre-commit names the branch to those of a push.
 */
export function isPreCommitRunByHand(): boolean {
  const { PRE_COMMIT, GIT_INDEX_FILE, PRE_COMMIT_LOCAL_BRANCH } = process.env;
  return Boolean(PRE_COMMIT) && !GIT_INDEX_FILE && !PRE_COMMIT_LOCAL_BRANCH;
}

/** With `--from-ref` and in a push, pre-commit names a range of commits, and the index says nothing about them. */
function stagedFiles(): ChangedFile[] {
  const { PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to } = process.env;
  return from && to ? changedSince(from, to) : changedFiles('--cached');
}

/**
 * A push sends commits, but its hook reads git's index. A verdict on these packages holds for the commits only if
 * the two agree, so this is an error for the first file in which they do not. It is empty outside a push.
 */
export function differenceFromPush(roots: readonly string[], touched: readonly string[]): Result[] {
  const pushed = process.env.PRE_COMMIT_LOCAL_BRANCH;
  if (!pushed) return [];
  const isRendered = (file: string): boolean => roots.some((root) => isInside(file, root));
  const differing = changedFiles('--cached', '--end-of-options', pushed).map(({ path }) => path);
  const file = differing.find((each) =>
    basename(each) === KPTFILE
      ? isRendered(each) ||
        (touched.includes(each) && hiddenAmong(disk, [{ path: each, isFolder: false }]).length === 0)
      : isRendered(each) && MANIFEST_EXTENSION.test(each),
  );
  return file === undefined ? [] : [messages.result('not-as-pushed', { file, pushed })];
}

export interface Touched {
  readonly staged: boolean;
  readonly since: string | undefined;
}

/** Undefined if git is not to be asked. */
export function touchedFiles({ staged, since }: Touched): ChangedFile[] | undefined {
  if (!staged && since === undefined) return undefined;
  return [...(staged ? stagedFiles() : []), ...(since === undefined ? [] : changedSince(since))];
}

/** Tests whether a file is new among the `changed` ones, or without those, whether `git add` has brought it in. */
export function addedTest(changed: readonly ChangedFile[] | undefined): (file: string) => boolean {
  const addedIn = memoized((top: string) => {
    const added = (changed ?? rawDiff(top, 'diff', '--cached')).filter(({ oldMode }) => !isFileMode(oldMode));
    return new Set(added.map(({ path }) => path));
  });
  return (file) => {
    const top = repositoryRoot(disk, dirname(file));
    return top !== undefined && addedIn(top).has(file);
  };
}

/** `differenceFromPush`, for the packages that a push touches. */
export function notAsPushed(tree: Tree): Result[] {
  const isPush = Boolean(process.env.PRE_COMMIT_LOCAL_BRANCH);
  const pushed = touchedFiles({ staged: isPush, since: undefined })?.map(({ path }) => path);
  return pushed ? differenceFromPush(findPackages(tree, [], { touched: pushed }).roots, pushed) : [];
}
