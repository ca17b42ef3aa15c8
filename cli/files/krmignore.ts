import { join, sep } from 'node:path';
import type Ignore from 'ignore';
import { messages } from './messages';
import { pathFrom } from './paths';
import type { Tree } from './tree';

/** Takes an absolute path, with a separator at the end for a folder. */
export type Hides = (path: string) => boolean;

export const HIDES_NOTHING: Hides = () => false;

/** Undefined if there is no such file. */
export function readIgnoreFile(tree: Tree, file: string): Buffer | undefined {
  const stat = tree.stat(file);
  if (stat && stat.kind !== 'file') throw messages.failure('not-a-regular-file', { file });
  return stat && tree.read(file);
}

/** Tells the paths that match the lines of an ignore file in `folder`, by the rules of `.gitignore`. */
export function matching(lines: string, folder: string): Hides {
  const ignore = require('ignore') as typeof Ignore;
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
  return (path) => patterns.ignores(pathFrom(folder, path) + (path.endsWith(sep) ? '/' : ''));
}

/** kpt reads a `.krmignore` only at the top of a package, and it does not reach into subpackages. */
export function krmignore(tree: Tree, folder: string): Hides {
  const bytes = readIgnoreFile(tree, join(folder, '.krmignore'));
  return bytes ? matching(bytes.toString(), folder) : HIDES_NOTHING;
}
