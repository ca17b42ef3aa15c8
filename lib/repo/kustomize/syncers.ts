/** A syncer deploys any folder that it is pointed at, also a kustomization that another includes. */
import { APPLIERS, type SyncedFolder } from '../../appliers';
import { groupBy, type Resource } from '../../krm';
import { idKey } from '../../kube/object-id';
import { literally } from '../../kube/regular-expression';
import type { Files } from '../layout/files';

export interface Sync extends SyncedFolder {
  /** The syncer's object that names the folder. */
  readonly holder: Resource;
  /** The holder's file. */
  readonly path: string;
}

export function findSyncs(files: Files): Sync[] {
  const holders = files
    .mayHoldGroups(APPLIERS.flatMap(({ group }) => group ?? []))
    .flatMap((path) => (files.read(path)?.resources ?? []).map((holder) => ({ holder, path })));
  return [...groupBy(holders, ({ holder }) => idKey(holder)).values()].flatMap((group) => {
    const namesakes = group.map(({ holder }) => holder);
    const foldersOf = APPLIERS.find((applier) => applier.group === group[0].holder.group)?.foldersOf ?? (() => []);
    return group.flatMap((origin) => foldersOf(origin.holder, namesakes).map((folder) => ({ ...origin, ...folder })));
  });
}

/** `a/b/c`, `b/c` and `c`. */
export function tailsOf(path: string): string[] {
  const names = path.split('/');
  return names.map((_, dropped) => names.slice(dropped).join('/'));
}

/** Where the pattern may lead, best first. Under kpt the top of the repository is unknown: the package may be any folder on the way. */
export function candidateFolders(files: Files, { pattern }: Sync): string[] {
  const relative = pattern.replace(/^\/+/, '');
  if (files.top !== undefined) return [files.resolve(files.top, relative)];
  return files.guessedTops.flatMap((top) => tailsOf(relative).map((tail) => files.resolve(top, tail)));
}

/** `*` matches within one name, and `**` across names. */
export function wildcardTest(pattern: string): (folder: string) => boolean {
  const withinOneName = (part: string): string => part.split('*').map(literally).join('[^/]*');
  const expression = new RegExp(`^${pattern.split('**').map(withinOneName).join('.*')}$`);
  return (folder) => expression.test(folder);
}
