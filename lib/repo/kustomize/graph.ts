/** The kustomizations of a repository, and which includes what. Each index is built when it is first needed. */
import { posix } from 'node:path';
import type { Applier } from '../../appliers';
import { groupBy, memoized, once } from '../../krm';
import { type Files, KUSTOMIZATION_NAMES, MANIFEST_EXTENSION } from '../layout/files';
import { type Input, inputsOf } from './inputs';
import { type Kustomization, type Link, readKustomization } from './kustomization';
import { applierOf, findSynced, syncersAboveIn, tailsOf } from './syncers';

/** What kustomize fetches: a URL, `git@host:…`, a host name with `//` or `?ref=` after it, and `github.com/…`. */
const REMOTE = /:\/\/|^git@|^[\w-]+(\.[\w-]+)+\/.*(\/\/|\?ref=)|^github\.com\//;

export function isRemote({ written }: Link): boolean {
  return REMOTE.test(written);
}

export class Kustomizations {
  private readonly at = memoized((path: string) => readKustomization(this.files, path));
  private readonly roots = new Map<Kustomization, readonly Kustomization[]>();

  /** Those that the files list, and the bases and components that these lead to. */
  readonly all = once(() => {
    const found = new Set(this.files.kustomizationPaths().flatMap((path) => this.at(path) ?? []));
    for (const { included, isUnreadable } of found) {
      if (isUnreadable) continue;
      const folders = included.filter(({ path }) => !MANIFEST_EXTENSION.test(path));
      for (const reached of folders.flatMap(({ path }) => this.in(path) ?? [])) found.add(reached);
    }
    return [...found];
  });

  private readonly inputs = once(() => {
    const inputs = this.all().flatMap((each) => inputsOf(each, (folder) => this.in(folder)));
    return groupBy(inputs, ({ path }) => path);
  });

  /** By the file or folder that is included. */
  private readonly inclusions = once(() => this.inclusionsBy(this.all()));

  /** Finding these means reading every manifest of the repository, which roles do not need. */
  private readonly synced = once(() => {
    const { kustomizations, plainFolders } = findSynced(this.files, new Set(this.all().map(({ folder }) => folder)));
    return { kustomizations: this.inclusionsBy(kustomizations), plainFolders: this.inclusionsBy(plainFolders) };
  });

  private readonly syncersAbove = once(() => syncersAboveIn(this.files));

  private readonly commentedOut = once(() => {
    const mentions = this.all().flatMap((by) =>
      by.wordsInComments
        .filter((word) => MANIFEST_EXTENSION.test(word))
        .map((word) => ({ by, path: by.link(word).path })),
    );
    return groupBy(mentions, ({ path }) => path);
  });

  constructor(readonly files: Files) {}

  private inclusionsBy(includers: readonly Kustomization[]): Map<string, { by: Kustomization }[]> {
    const inclusions = includers.flatMap((by) =>
      by.included.map((link) => ({ by, path: this.localTwinOf(link)?.folder ?? link.path })),
    );
    return groupBy(inclusions, ({ path }) => path);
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
    return this.inputs().get(path)?.[0];
  }

  /** A kustomization that names the file, in a way that cannot be told because it does not parse. */
  unreadableOneNaming(path: string): Kustomization | undefined {
    return this.inclusions()
      .get(path)
      ?.find(({ by }) => by.isUnreadable)?.by;
  }

  /** A kustomization that names the file in a comment, as kubebuilder's do with the patches that are switched off. */
  oneCommentingOut(path: string): Kustomization | undefined {
    return this.commentedOut().get(path)?.[0].by;
  }

  /** A kustomization that only gathers plugins' configs calls them resources, but they are not deployed. */
  isListedAsResource(path: string): boolean {
    const includers = this.inclusions().get(path) ?? [];
    return includers.some(({ by }) => !this.inputs().has(by.folder));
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
      ...(this.inclusions().get(path) ?? []).map(({ by }) => by),
      ...(this.inputs().get(path) ?? []).map(({ kustomization }) => kustomization),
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
    const includers = this.inclusions().get(path) ?? [];
    return [...new Set(includers.flatMap(({ by }) => this.rootsAbove(by)))];
  }

  /** The syncers that take the file, or a kustomization above it, as part of a folder that has no kustomization. */
  plainFoldersIncluding(path: string): Kustomization[] {
    const reached = new Set([path]);
    for (const each of reached) for (const { by } of this.inclusions().get(each) ?? []) reached.add(by.folder);
    const syncers = [...reached].flatMap((each) => this.synced().plainFolders.get(each) ?? []);
    return [...new Set(syncers.map(({ by }) => by))];
  }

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

  /** Those that can be built and that no other uses, whether or not a syncer names them. */
  readonly outermost = once(() =>
    this.all().filter(
      (each) => each.holder.kind !== 'Component' && this.in(each.folder) === each && !this.isUsedByAnother(each),
    ),
  );

  private isUsedByAnother(kustomization: Kustomization): boolean {
    return this.includersOf(kustomization).length > 0 || this.inputs().has(kustomization.folder);
  }

  private includersOf(kustomization: Kustomization): Kustomization[] {
    const includers = (this.inclusions().get(kustomization.folder) ?? []).map(({ by }) => by);
    return includers.filter((includer) => includer !== kustomization);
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
