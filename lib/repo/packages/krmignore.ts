import { join } from 'node:path';
import { MATCHES_NOTHING, matching, type PathMatcher, readIgnoreFile } from './ignore-file';
import type { Tree } from '../tree/tree';

/** kpt reads a `.krmignore` only at the top of a package, and it does not reach into subpackages. */
export function krmignore(tree: Tree, folder: string): PathMatcher {
  const bytes = readIgnoreFile(tree, join(folder, '.krmignore'));
  return bytes ? matching(bytes.toString(), folder) : MATCHES_NOTHING;
}
