/** What a file has held in earlier commits. */
import { dirname } from 'node:path';
import { repositoryRoot } from '../tree/folders';
import { GitError, type Tree } from '../tree/tree';
import { isShallow } from './base';
import { git } from './git';

/** Whether a commit of this branch had a line that matches. Undefined outside git, or if the clone lacks the history to say no. */
export function everHadLine(tree: Tree, file: string, line: RegExp): boolean | undefined {
  const top = tree.tracking && repositoryRoot(tree, dirname(file));
  if (top === undefined) return undefined;
  try {
    const search = ['--max-count=1', '--format=%H', '--no-follow', '--no-textconv', `-G${line.source}`];
    if (git(top, 'log', ...search, '--', `:(literal)${file}`) !== '') return true;
    return isShallow(top) ? undefined : false;
  } catch (error) {
    // There is no commit yet, or a partial clone lacks the old files.
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
