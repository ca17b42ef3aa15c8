/** What `.krmignore` and `.truceignore` have in common: both are written like `.gitignore`. */
import { sep } from 'node:path';
import type Ignore from 'ignore';
import { messages } from '../messages';
import { pathFrom } from '../tree/paths';
import type { Tree } from '../tree/tree';

/** Takes an absolute path, with a separator at the end for a folder. */
export type PathMatcher = (path: string) => boolean;

export const MATCHES_NOTHING: PathMatcher = () => false;

/** Undefined if there is no such file. */
export function readIgnoreFile(tree: Tree, file: string): Buffer | undefined {
  const stat = tree.stat(file);
  if (stat && stat.kind !== 'file') throw messages.failure('not-a-regular-file', { file });
  return stat && tree.read(file);
}

/** Tells the paths that match the lines of an ignore file in `folder`. */
export function matching(lines: string, folder: string): PathMatcher {
  const ignore = require('ignore') as typeof Ignore;
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
  return (path) => patterns.ignores(pathFrom(folder, path) + (path.endsWith(sep) ? '/' : ''));
}
