/** A syncer deploys any folder that it is pointed at, also a kustomization that another includes. */
import { posix } from 'node:path';
import { type Applier, APPLIERS, type SyncedFolder } from '../../appliers';
import type { SettingsFinder } from '../../appliers/applier';
import { groupBy, type Resource } from '../../krm';
import { idKey } from '../../kube/object-id';
import { literally } from '../../kube/regular-expression';
import type { Files } from '../layout/files';
import { Kustomization } from './kustomization';

interface Sync extends SyncedFolder {
  /** The syncer's object that names the folder. */
  readonly holder: Resource;
  /** The holder's file. */
  readonly path: string;
}

interface Synced {
  /** On folders that have a kustomization. */
  readonly kustomizations: readonly Kustomization[];
  /** On those that have none, whose files and kustomizations the syncer gathers by itself. */
  readonly plainFolders: readonly Kustomization[];
}

function findSyncs(files: Files): Sync[] {
  const holders = files
    .mayHoldGroups(APPLIERS.flatMap(({ group }) => group ?? []))
    .flatMap((path) => (files.read(path)?.resources ?? []).map((holder) => ({ holder, path })));
  return [...groupBy(holders, ({ holder }) => idKey(holder)).values()].flatMap((group) => {
    const namesakes = group.map(({ holder }) => holder);
    const foldersOf = applierOf(group[0].holder)?.foldersOf ?? (() => []);
    return group.flatMap((origin) => foldersOf(origin.holder, namesakes).map((folder) => ({ ...origin, ...folder })));
  });
}

/** `a/b/c`, `b/c` and `c`. */
export function tailsOf(path: string): string[] {
  const names = path.split('/');
  return names.map((_, dropped) => names.slice(dropped).join('/'));
}

/** Where the pattern may lead, best first. Under kpt the top of the repository is unknown: the package may be any folder on the way. */
function candidateFolders(files: Files, { pattern }: Pick<Sync, 'pattern'>): string[] {
  const relative = pattern.replace(/^\/+/, '');
  if (files.top !== undefined) return [files.resolve(files.top, relative)];
  return files.guessedTops.flatMap((top) => tailsOf(relative).map((tail) => files.resolve(top, tail)));
}

/** `*` matches within one name, and `**` across names. */
function wildcardTest(pattern: string): (folder: string) => boolean {
  const withinOneName = (part: string): string => part.split('*').map(literally).join('[^/]*');
  const expression = new RegExp(`^${pattern.split('**').map(withinOneName).join('.*')}$`);
  return (folder) => expression.test(folder);
}

export function applierOf(holder: Resource): Applier | undefined {
  return APPLIERS.find(({ group }) => group === holder.group);
}

function copiedPatterns(files: Files, { copiers }: Applier): string[] {
  if (!copiers) return [];
  const objects = files.mayHoldGroups([copiers.group]).flatMap((path) => files.read(path)?.resources ?? []);
  return objects.filter(({ group }) => group === copiers.group).flatMap(copiers.patternsOf);
}

/** Gives the syncers that are pointed at a folder or at one above it, whatever those folders hold. */
export function syncersAboveIn(files: Files): (folder: string) => Applier[] {
  const syncs = findSyncs(files);
  const syncers = APPLIERS.map((applier) => {
    const named = syncs.filter(({ holder }) => applierOf(holder) === applier).map(({ pattern }) => pattern);
    const patterns = [...named, ...copiedPatterns(files, applier)];
    return { applier, tests: patterns.flatMap((pattern) => candidateFolders(files, { pattern })).map(wildcardTest) };
  });
  return (folder) => {
    const names = folder.split('/');
    const upwards = names.map((_, depth) => names.slice(0, depth + 1).join('/'));
    return syncers.filter(({ tests }) => tests.some((isNamed) => upwards.some(isNamed))).map(({ applier }) => applier);
  };
}

/** The manifests below the folder, but for those under a kustomization, which is taken in their place. */
function gather(files: Files, folder: string, isRecursive: boolean, kustomized: ReadonlySet<string>): string[] {
  const taken = files.below(folder).flatMap((path) => {
    const names = posix.relative(folder, path).split('/');
    if (!isRecursive && names.length > 1) return [];
    const prefixes = names.map((_, depth) => names.slice(0, depth + 1).join('/'));
    return prefixes.find((prefix) => kustomized.has(posix.join(folder, prefix))) ?? names.join('/');
  });
  return [...new Set(taken)];
}

function settingsFinder(files: Files, folder: string): SettingsFinder {
  return (name) => {
    const wanted = posix.join(folder, name);
    const paths = name.includes('*') ? files.below(folder).filter(wildcardTest(wanted)).sort() : [wanted];
    return paths.flatMap((path) => {
      const content = files.read(path)?.resources[0];
      return content ? { path, content } : [];
    });
  };
}

/** Turns what syncers point at into overlays. `kustomizedFolders` gives those that have a kustomization. */
export function findSynced(files: Files, kustomizedFolders: () => ReadonlySet<string>): Synced {
  const kustomizations: Kustomization[] = [];
  const plainFolders: Kustomization[] = [];

  /** Returns whether there is anything to deploy there. */
  function follow(sync: Sync, candidate: string): boolean {
    const kustomized = kustomizedFolders();
    const overlays = (folder: string, resourcesOf: (settled: SyncedFolder) => string[]): Kustomization[] =>
      (sync.withFiles?.(settingsFinder(files, folder)) ?? [sync]).flatMap((settled) => {
        const resources = resourcesOf(settled);
        if (resources.length === 0) return [];
        return new Kustomization(files, sync.holder, sync.path, folder, { resources, sync: settled });
      });
    const named = candidate.includes('*')
      ? [...kustomized].filter(wildcardTest(candidate))
      : [candidate].filter((folder) => kustomized.has(folder));
    kustomizations.push(...named.flatMap((folder) => overlays(folder, () => ['.'])));
    if (named.length > 0) return true;
    const gathered = overlays(candidate, ({ isRecursive }) => gather(files, candidate, isRecursive, kustomized));
    plainFolders.push(...gathered);
    return gathered.length > 0;
  }

  for (const sync of findSyncs(files)) {
    for (const candidate of candidateFolders(files, sync)) if (follow(sync, candidate)) break;
  }
  return { kustomizations, plainFolders };
}
