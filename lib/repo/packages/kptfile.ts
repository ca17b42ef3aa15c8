import { join } from 'node:path';
import type { Tree } from '../tree/tree';

export const KPTFILE = 'Kptfile';

export function isPackage(tree: Tree, folder: string): boolean {
  const kptfile = tree.stat(join(folder, KPTFILE));
  return kptfile !== undefined && kptfile.kind !== 'folder';
}
