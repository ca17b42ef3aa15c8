import { join } from 'node:path';
import { shellCommand } from '../../krm';
import { disk } from '../tree/disk';
import { shortPath } from '../tree/paths';

export function isInitialised(submodule: string): boolean {
  return disk.stat(join(submodule, '.git')) !== undefined;
}

/** A sentence for a submodule that is not checked out at the commit that git's index records. */
export function submoduleRemedy(submodule: string): string {
  const path = shortPath(submodule);
  if (!isInitialised(submodule))
    return `Check out the submodule ${path} as git's index records it: git submodule update --init`;
  const add = shellCommand(['git', 'add', path]);
  return `The submodule ${path} is at another commit than the staged one: stage that with "${add}", or go back with "git submodule update".`;
}
