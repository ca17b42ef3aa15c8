import { join, posix } from 'node:path';
import { messages } from '../messages';
import type { Tree } from './tree';

/** Whether something is at `path`, which is given from `root`. Throws if the way there leaves the root or has a link. */
export function existsInside(tree: Tree, root: string, path: string): boolean {
  const names = posix.normalize(path).split('/');
  const [first] = names;
  if (first === '..' || first === '' || path.includes('\\')) throw messages.failure('path-leaves-package', { path });

  const file = join(root, path);
  let reached = root;
  for (const [position, name] of names.entries()) {
    reached = join(reached, name);
    const kind = tree.stat(reached)?.kind;
    if (kind === undefined) return false;
    if (kind === 'link') throw messages.failure('link-in-path', { file, name });
    if (kind !== 'folder' && position < names.length - 1) throw messages.failure('file-in-path', { file, name });
  }
  return true;
}
