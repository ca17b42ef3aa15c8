import { join, sep } from 'node:path';
import type Ignore from 'ignore';
import { messages } from './messages';
import { pathFrom } from './paths';
import type { Tree } from './tree';

/** Takes an absolute path, with a separator at the end for a folder. */
export type Hides = (path: string) => boolean;

/** kpt reads a `.krmignore` only at the top of a package, and it does not reach into subpackages. */
export function krmignore(tree: Tree, folder: string): Hides {
  const file = join(folder, '.krmignore');
  const stat = tree.stat(file);
  if (!stat) return () => false;
  if (stat.kind !== 'file') throw messages.failure('not-a-regular-file', { file });
  const ignore = require('ignore') as typeof Ignore;
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(tree.read(file).toString());
  return (path) => patterns.ignores(pathFrom(folder, path) + (path.endsWith(sep) ? '/' : ''));
}
