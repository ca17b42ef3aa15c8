import type { Tree } from './tree';

/** What Node puts in a name for bytes that are not UTF-8. */
const REPLACEMENT_CHARACTER = '\uFFFD';

/** Whether a name on the path is not UTF-8, so that the path as Node has decoded it leads nowhere. */
export function isUndecodable(tree: Tree, path: string): boolean {
  return path.includes(REPLACEMENT_CHARACTER) && tree.stat(path) === undefined;
}
