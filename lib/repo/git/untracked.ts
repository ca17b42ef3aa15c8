import { groupBy } from '../../krm';
import { disk } from '../tree/disk';
import { listPaths, repositoryRoot } from './git';
import { messages } from '../messages';
import { commonFolder } from '../tree/paths';

/** The files in and around these folders that git neither tracks nor ignores. Each repository is asked once. */
export function untrackedFiles(folders: readonly string[]): Set<string> {
  const byRepository = groupBy(folders, (folder) => repositoryRoot(disk, folder));
  const files = [...byRepository].flatMap(([repository, inside]) => {
    if (repository === undefined) return [];
    const { paths, failure } = listPaths(commonFolder(inside), ['ls-files', '--others', '--exclude-standard', '-z']);
    if (failure !== undefined) throw messages.failure('git-failed', { reason: failure });
    return paths;
  });
  return new Set(files);
}
