/** The kustomizations of a repository, and which includes what. Each index is built when it is first needed. */
import { posix } from 'node:path';
import type { Applier } from '../../appliers';
import { groupBy, memoized, once } from '../../krm';
import { type Files, KUSTOMIZATION_NAMES, MANIFEST_EXTENSION, type Shortlist } from '../layout/files';
import { type Input, inputsOf } from './inputs';
import { type Kustomization, type Link, readKustomization } from './kustomization';
import { applierOf, findSynced, syncersAboveIn, tailsOf } from './syncers';

/** What kustomize fetches: a URL, `git@host:…`, a host name with `//` or `?ref=` after it, and `github.com/…`. */
const REMOTE = /:\/\/|^git@|^[\w-]+(\.[\w-]+)+\/.*(\/\/|\?ref=)|^github\.com\//;

export function isRemote({ written }: Link): boolean {
  return REMOTE.test(written);
}

/** What some kustomizations do with files and folders, by the paths of these. */
interface Uses {
  readonly inputs: () => ReadonlyMap<string, readonly Input[]>;
  readonly inclusions: () => ReadonlyMap<string, readonly { by: Kustomization }[]>;
  readonly commentedOut: () => ReadonlyMap<string, readonly { by: Kustomization }[]>;
}

function manifestsInCommentsOf(by: Kustomization): { by: Kustomization; path: string }[] {
  return by.wordsInComments
    .filter((word) => MANIFEST_EXTENSION.test(word))
    .map((word) => ({ by, path: by.link(word).path }));
}

export class Kustomizations {
  private readonly at = memoized((path: string) => readKustomization(this.files, path));
  private readonly roots = new Map<Kustomization, readonly Kustomization[]>();
  /** Once they are all parsed, a shortlist saves nothing. */
  private areAllParsed = false;

  /** Those that the files list, and the bases and components that these lead to. */
  private readonly all = once(() => {
    this.areAllParsed = true;
    return this.reachedFrom(this.files.kustomizationPaths());
  });

  readonly hasAny = once(() => this.files.kustomizationPaths().some((path) => this.at(path)));

  /** Those that only another leads to, as into a submodule. */
  private readonly unlisted = once(() => {
    const listed = new Set(this.files.kustomizationPaths());
    const shortlist = this.shortlist();
    return (shortlist ? this.reachedFrom(shortlist.unclear) : this.all()).filter(({ path }) => !listed.has(path));
  });

  /** Takes the paths of a shortlist, or undefined for all. */
  private readonly usesBy = memoized((paths: readonly string[] | undefined): Uses => {
    const users = paths ? this.reachedFrom(paths) : this.all();
    const byPath = <T extends { path: string }>(uses: T[]): Map<string, T[]> => groupBy(uses, ({ path }) => path);
    return {
      inputs: once(() => byPath(users.flatMap((each) => inputsOf(each, (folder) => this.in(folder))))),
      inclusions: once(() => this.inclusionsBy(users)),
      commentedOut: once(() => byPath(users.flatMap(manifestsInCommentsOf))),
    };
  });

  /** Finding these means reading every manifest of the repository, which roles do not need. */
  private readonly synced = once(() => {
    const folders = once(() => new Set(this.all().map(({ folder }) => folder)));
    const { kustomizations, plainFolders } = findSynced(this.files, folders);
    return { kustomizations: this.inclusionsBy(kustomizations), plainFolders: this.inclusionsBy(plainFolders) };
  });

  private readonly syncersAbove = once(() => syncersAboveIn(this.files));

  constructor(readonly files: Files) {}

  private reachedFrom(paths: readonly string[]): Kustomization[] {
    const found = new Set(paths.flatMap((path) => this.at(path) ?? []));
    for (const { included, isUnreadable } of found) {
      if (isUnreadable) continue;
      const folders = included.filter(({ path }) => !MANIFEST_EXTENSION.test(path));
      for (const reached of folders.flatMap(({ path }) => this.in(path) ?? [])) found.add(reached);
    }
    return [...found];
  }

  private shortlist(): Shortlist | undefined {
    return this.areAllParsed ? undefined : this.files.shortlist();
  }

  /** These are complete for this path only. */
  private usesOf(path: string): Uses {
    return this.usesBy(this.shortlist()?.mayName(path));
  }

  private inputsAt(path: string): readonly Input[] {
    return this.usesOf(path).inputs().get(path) ?? [];
  }

  /** Those that include the file or folder. */
  private includersAt(path: string): Kustomization[] {
    return (this.usesOf(path).inclusions().get(path) ?? []).map(({ by }) => by);
  }

  private inclusionsBy(includers: readonly Kustomization[]): Map<string, { by: Kustomization }[]> {
    const inclusions = includers.flatMap((by) =>
      by.included.map((link) => ({ by, path: this.localTwinOf(link)?.folder ?? link.path })),
    );
    return groupBy(inclusions, ({ path }) => path);
  }

  /** Those whose files pass the test. */
  among(holds: (path: string) => boolean): Kustomization[] {
    const listed = this.files.kustomizationPaths().filter(holds);
    return [...listed.flatMap((path) => this.at(path) ?? []), ...this.unlisted().filter(({ path }) => holds(path))];
  }

  in(folder: string): Kustomization | undefined {
    for (const name of KUSTOMIZATION_NAMES) {
      const kustomization = this.at(posix.join(folder, name));
      if (kustomization) return kustomization;
    }
    return undefined;
  }

  /** A URL may lead back into this repository, as `https://example.com/team/config//base?ref=main` does to `base`. */
  localTwinOf(link: Link): Kustomization | undefined {
    const { top } = this.files;
    if (top === undefined || !isRemote(link)) return undefined;
    const withoutQuery = link.written.replace(/\/?(\?.*)?$/, '');
    const tails = tailsOf(withoutQuery).filter((tail) => /^[\w.]/.test(tail));
    return tails.map((tail) => this.in(this.files.resolve(top, tail))).find((each) => each !== undefined);
  }

  isKustomization(path: string): boolean {
    return KUSTOMIZATION_NAMES.includes(posix.basename(path)) && this.at(path) !== undefined;
  }

  inputAt(path: string): Input | undefined {
    return this.inputsAt(path)[0];
  }

  /** A kustomization that names the file, in a way that cannot be told because it does not parse. */
  unreadableOneNaming(path: string): Kustomization | undefined {
    return this.includersAt(path).find(({ isUnreadable }) => isUnreadable);
  }

  /** A kustomization that names the file in a comment, as kubebuilder's do with the patches that are switched off. */
  oneCommentingOut(path: string): Kustomization | undefined {
    return this.usesOf(path).commentedOut().get(path)?.[0]?.by;
  }

  /** A kustomization that only gathers plugins' configs calls them resources, but they are not deployed. */
  isListedAsResource(path: string): boolean {
    return this.includersAt(path).some(({ folder }) => !this.inputAt(folder));
  }

  /** The paths of the files that a kustomization takes objects from, through any number of bases and components. */
  filesIncludedBy(kustomization: Kustomization): string[] {
    const reached = new Set([kustomization]);
    const paths: string[] = [];
    for (const { included } of reached) {
      for (const { path } of included) {
        const base = this.in(path);
        if (base) reached.add(base);
        else paths.push(path);
      }
    }
    return paths;
  }

  /**
   * The files of each deployment that takes one of these as a kustomization, a resource or a patch.
   * @param syncing Those of them that may hold a syncer's object.
   */
  filesBuiltWith(paths: readonly string[], syncing: readonly string[]): string[] {
    const users = paths.flatMap((path) => [
      ...(this.isKustomization(path) ? [this.at(path) ?? []].flat() : []),
      ...this.includersAt(path),
      ...this.inputsAt(path).map(({ kustomization }) => kustomization),
    ]);
    const { kustomizations, plainFolders } = syncing.length > 0 ? this.synced() : {};
    const syncers = [...(kustomizations?.values() ?? []), ...(plainFolders?.values() ?? [])].flat().map(({ by }) => by);
    const roots = new Set([
      ...users.flatMap((user) => this.rootsAbove(user)),
      ...syncers.filter(({ path }) => syncing.includes(path)),
    ]);
    return [...roots].flatMap((root) => this.filesIncludedBy(root));
  }

  /** The deployments that include a file, through any number of bases and components. */
  rootsIncluding(path: string): Kustomization[] {
    return [...new Set(this.includersAt(path).flatMap((includer) => this.rootsAbove(includer)))];
  }

  /** The syncers that take the file, or a kustomization above it, as part of a folder that has no kustomization. */
  plainFoldersIncluding(path: string): Kustomization[] {
    const reached = new Set([path]);
    for (const each of reached) for (const { folder } of this.includersAt(each)) reached.add(folder);
    const syncers = [...reached].flatMap((each) => this.synced().plainFolders.get(each) ?? []);
    return [...new Set(syncers.map(({ by }) => by))];
  }

  /** Whether a kustomization or a syncer takes the file by way of this symbolic link. */
  takesThrough(link: string, path: string): boolean {
    return this.waysTo(path).has(link);
  }

  /** The paths that the takers of a file list, with no link resolved. */
  private readonly waysTo = memoized((path: string) => {
    const takers = [...this.includersAt(path), ...this.plainFoldersIncluding(path)];
    return new Set(
      takers.flatMap(({ folder, included }) => included.map(({ written }) => posix.join(folder, written))),
    );
  });

  /** The syncers' objects that name a folder with a kustomization. */
  syncers(): Kustomization[] {
    return [...this.synced().kustomizations.values()].flat().map(({ by }) => by);
  }

  /** The syncers that are pointed at the folder or at one above it, or that deploy a file in it. */
  syncersReaching(folder: string): Applier[] {
    const deployments = this.files
      .below(folder)
      .flatMap((path) => [...this.rootsIncluding(path), ...this.plainFoldersIncluding(path)]);
    const deployers = deployments.filter(({ sync }) => sync).flatMap(({ holder }) => applierOf(holder) ?? []);
    return [...new Set([...this.syncersAbove()(folder), ...deployers])];
  }

  /** The deployments that are this very kustomization: itself if nothing includes it, and the syncers that name it. */
  rootsAt(kustomization: Kustomization): Kustomization[] {
    const { folder } = kustomization;
    const syncers = (this.synced().kustomizations.get(folder) ?? []).map(({ by }) => by);
    return syncers.length > 0 || this.isUsedByAnother(kustomization) ? syncers : [kustomization];
  }

  /** The folders of those whose builds may read something at or below one of the paths. Without paths, of all. */
  foldersBuildingWith(paths: readonly string[] | undefined): string[] {
    const shortlisted = paths && this.shortlist()?.mayBuildWith(paths);
    return shortlisted?.map((path) => posix.dirname(path)) ?? this.all().map(({ folder }) => folder);
  }

  /** Whether the folder has one that can be built and that no other uses, whether or not a syncer names it. */
  isOutermost(folder: string): boolean {
    const kustomization = this.in(folder);
    return (
      kustomization !== undefined && kustomization.holder.kind !== 'Component' && !this.isUsedByAnother(kustomization)
    );
  }

  private isUsedByAnother(kustomization: Kustomization): boolean {
    return this.includersOf(kustomization).length > 0 || this.inputAt(kustomization.folder) !== undefined;
  }

  private includersOf(kustomization: Kustomization): Kustomization[] {
    return this.includersAt(kustomization.folder).filter((includer) => includer !== kustomization);
  }

  private rootsAbove(kustomization: Kustomization): readonly Kustomization[] {
    const known = this.roots.get(kustomization);
    if (known) return known;
    // A cycle ends at the kustomization where it was entered, whose build then finds it.
    this.roots.set(kustomization, [kustomization]);
    const further = this.includersOf(kustomization).flatMap((includer) => this.rootsAbove(includer));
    const roots = [...new Set([...this.rootsAt(kustomization), ...further])];
    this.roots.set(kustomization, roots);
    return roots;
  }
}
