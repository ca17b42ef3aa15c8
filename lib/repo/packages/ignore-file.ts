/** `.krmignore`, and what `.truceignore` has in common with it: both are written like `.gitignore`. */
import { join, sep } from 'node:path';
import type Ignore from 'ignore';
import type { decodeText } from '../../krm/encoding';
import { messages } from '../messages';
import { pathFrom } from '../tree/paths';
import type { Tree } from '../tree/tree';

/** Takes an absolute path, with a separator at the end for a folder. */
export type PathMatcher = (path: string) => boolean;

export const MATCHES_NOTHING: PathMatcher = () => false;

/** Tells the paths that match the lines of the folder's ignore file, if it has one. */
export function readIgnoreFile(tree: Tree, folder: string, name: string, decode: typeof decodeText): PathMatcher {
  const file = join(folder, name);
  const stat = tree.stat(file);
  if (!stat) return MATCHES_NOTHING;
  if (stat.kind !== 'file') throw messages.failure('not-a-regular-file', { file });
  const ignore = require('ignore') as typeof Ignore;
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(decode(tree.read(file), file));
  return (path) => patterns.ignores(pathFrom(folder, path) + (path.endsWith(sep) ? '/' : ''));
}

/** kpt reads a `.krmignore` only at the top of a package, and it does not reach into subpackages. It takes any bytes. */
export function krmignore(tree: Tree, folder: string): PathMatcher {
  return readIgnoreFile(tree, folder, '.krmignore', (bytes) => bytes.toString());
}
