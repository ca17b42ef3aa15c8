/** The files that commits add, change or delete. */
import { changedFiles } from './git';

/** From where the branch left `from`, up to `to` or else the working tree. */
function changedSince(from: string, to?: string): string[] {
  const refs = ['--end-of-options', from, ...(to === undefined ? [] : [to])];
  try {
    return changedFiles(['--merge-base', ...refs]);
  } catch {
    // A shallow clone may lack the common ancestor.
    return changedFiles(refs);
  }
}

/** With `--from-ref` and in a push, pre-commit names a range of commits, and the index says nothing about them. */
function stagedFiles(): string[] {
  const { PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to } = process.env;
  return from && to ? changedSince(from, to) : changedFiles(['--cached']);
}

export interface Touched {
  readonly staged: boolean;
  readonly since: string | undefined;
}

/** Undefined if git is not to be asked. */
export function touchedFiles({ staged, since }: Touched): string[] | undefined {
  if (!staged && since === undefined) return undefined;
  return [...(staged ? stagedFiles() : []), ...(since === undefined ? [] : changedSince(since))];
}
