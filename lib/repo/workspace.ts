import { isAbsolute, join, posix, resolve, sep } from 'node:path';
import {
  type Caller,
  enclosingPackage,
  groupBy,
  isError,
  type LeftOutObject,
  memoized,
  once,
  type Place,
  type Resource,
  type Result,
} from '../krm';
import { lineOf, type Node, type Path } from '../yaml';
import type { Checkout } from './checkout';
import { submoduleRemedy } from './git/submodules';
import { isInFolder } from './layout/files';
import { Layout } from './layout/layout';
import { filesLeftAlone, templateNotes } from './left-alone';
import { messages } from './messages';
import { krmignore } from './packages/ignore-file';
import type { Listing } from './packages/walk';
import { Contents } from './read/contents';
import { GeneratedFiles } from './read/generated';
import { leftOutObjects, uncommittedManifests } from './read/left-out';
import { creation } from './read/manifest';
import type { YamlFile } from './read/read';
import type { TextSource } from './source';
import { existsInside } from './tree/confine';
import { disk } from './tree/disk';
import { KPTFILE } from './tree/folders';
import { isInside, pathFrom, shortPath, slashed } from './tree/paths';
import type { Tree } from './tree/tree';
import type { Change } from './write/change';

/** Files that are read, changed and written together: a root package, a folder, or a set of single files. */
export class Workspace implements TextSource {
  readonly tree: Tree;
  readonly root: string;
  readonly subpackages: ReadonlySet<string>;
  readonly listing: Listing;
  readonly contents: Contents;
  readonly items: readonly Resource[];
  readonly layout: Layout;
  readonly problems: readonly Result[];
  /** Each object's file from the root. Its own `location` is from whichever package's pipeline is running. */
  private readonly paths = new Map<Resource, string>();
  /** What turns those paths into the layout's. */
  private readonly prefix: string;
  private readonly leftOut: () => readonly LeftOutObject[];
  private readonly ofGenerated: readonly Result[];
  private readonly krmignoreOf = memoized((folder: string) => krmignore(this.tree, this.absolute(folder)));

  constructor(
    readonly checkout: Checkout,
    listed: Listing,
  ) {
    const parsed = checkout.parsed ?? new Map<string, YamlFile>();
    const uncommitted = listed.isFolder ? uncommittedManifests(checkout.tree, listed.root) : [];
    const { tree, listing, warnings } = new GeneratedFiles(checkout.tree, listed, uncommitted, parsed);
    this.tree = tree;
    this.ofGenerated = warnings;
    this.listing = listing;
    this.leftOut = once(() => leftOutObjects(this.tree, listing, uncommitted));
    this.root = listing.root;
    this.prefix = posix.join(slashed(this.root), '/');
    this.subpackages = new Set(listing.subpackages);
    const kustomizations = checkout.kustomizationsAround(listing);
    this.contents = new Contents(this.tree, listing, kustomizations, parsed);
    this.problems = this.contents.problems;
    for (const [path, { resources }] of this.contents.manifests) {
      for (const resource of resources) this.paths.set(resource, path);
    }
    this.items = [...this.paths.keys()];
    this.layout = new Layout(this.items, kustomizations, (resource) => this.fileOf(resource));
  }

  absolute(path: string): string {
    return join(this.root, path);
  }

  pathOf(resource: Resource): string {
    return this.paths.get(resource) ?? '.';
  }

  /** An object's file as the layout knows it, also for one that was read from the repository around. */
  private fileOf(resource: Resource): string | undefined {
    const own = this.paths.get(resource);
    if (own !== undefined) return this.prefix + own;
    const { path } = resource.location;
    return path !== undefined && isAbsolute(path) ? path : undefined;
  }

  /** Whether git ignores the object's file. The object need be no item. */
  isGitIgnored(resource: Resource): boolean {
    const file = this.fileOf(resource);
    return file !== undefined && (this.tree.tracking?.isIgnored(resolve(file)) ?? false);
  }

  /** The folder of the package that holds the path: `.` for the root. */
  packageOf(path: string): string {
    return enclosingPackage(path, this.subpackages);
  }

  /** The objects that a file held when it was read. */
  resourcesIn(path: string): readonly Resource[] {
    return this.contents.manifests.get(path)?.resources ?? [];
  }

  /** The files of these objects that were there before the run and are not hidden, as absolute paths. */
  editableFilesOf(items: readonly Resource[]): string[] {
    const paths = new Set(items.filter((item) => !this.layout.isHidden(item)).map((item) => this.pathOf(item)));
    return [...paths].filter((path) => this.contents.manifests.has(path)).map((path) => this.absolute(path));
  }

  placeOf(resource: Resource, field: Path = []): Place {
    return { file: this.fileOf(resource), line: lineOf(resource.original, field) };
  }

  callerIn(folder: string): Caller {
    const blindSpot = this.contents.blindSpots.find((file) => isInside(file, this.absolute(folder)));
    const unparsed = this.contents.unparsed.filter(({ path }) => isInFolder(path, folder));
    const inLayout = posix.join(this.prefix, folder);
    return {
      partial: this.missingSubmoduleIn(folder),
      leftOut: this.leftOut,
      blindSpot: blindSpot && shortPath(blindSpot),
      unparsed: unparsed.map(({ place, role }) =>
        messages.result('unparsed-in-package', { ...place, role: role.description }),
      ),
      holds: (path) => isInFolder(path, inLayout),
      folder: shortPath(this.root),
      lastCommitted: (resource) => this.checkout.lastCommitted(resource, this.fileOf(resource)),
    };
  }

  /** A sentence that names the first, unless `.krmignore` keeps them all out of the package. */
  private missingSubmoduleIn(folder: string): string | undefined {
    const missing = this.tree.tracking?.missingSubmodulesIn(this.absolute(folder)) ?? [];
    const isPartOfPackage = (path: string): boolean =>
      !this.krmignoreOf(this.packageOf(pathFrom(this.root, path)))(path + sep);
    const first = missing.find(isPartOfPackage);
    return first && submoduleRemedy(first);
  }

  adopt(added: readonly Resource[], folder: string): void {
    for (const item of added) this.paths.set(item, posix.join(folder, item.location.path ?? ''));
  }

  /** Nothing is said of a hidden file, but for an error, which stops the run. */
  locate(results: readonly Result[], folder = '.'): Result[] {
    const located = results.map((result): Result => {
      const { resource, field, file } = result;
      // An object that a failed step has added is in no file.
      if (resource && this.fileOf(resource) !== undefined) return { ...result, ...this.placeOf(resource, field) };
      const absolute = file === undefined || isAbsolute(file) ? file : join(this.root, folder, file);
      return { ...result, resource: undefined, file: absolute };
    });
    return located.filter((each) => isError(each) || each.file === undefined || !this.layout.files.isHidden(each.file));
  }

  notes({ verbose = false } = {}): Result[] {
    const { listing, contents, layout } = this;
    const notes = [...this.ofGenerated, ...templateNotes(listing, contents, layout.files)];
    return verbose ? [...notes, ...filesLeftAlone(listing, contents, layout)] : notes;
  }

  changesFor(items: readonly Resource[]): Change[] {
    this.checkout.inventoriesAround(this.root).claim(this.root, items);
    const { manifests } = this.contents;
    const kept = new Set(items);
    const read = new Set(this.items);
    const newItems = items.filter((item) => !read.has(item));
    const added = groupBy(newItems, (item) => this.pathOf(item));
    const newNodesIn = (path: string): Node[] => added.get(path)?.map(({ node }) => node) ?? [];
    const edits = [...manifests].flatMap(([path, manifest]) => manifest.change(kept, newNodesIn(path)) ?? []);
    const newPaths = [...added.keys()].filter((path) => !manifests.has(path));
    return [...edits, ...newPaths.map((path) => this.newFile(path, newNodesIn(path)))];
  }

  /** A file that gave no objects may still hold something, and is never overwritten. */
  private newFile(path: string, nodes: readonly Node[]): Change {
    const file = this.absolute(path);
    const exists = [this.tree, disk].some((tree) => existsInside(tree, this.root, path));
    const isKrmignored = path !== KPTFILE && this.krmignoreOf(this.packageOf(path))(file);
    const inTheWay = (remedy: string): Error => messages.failure('file-in-the-way', { file, remedy });
    if (isKrmignored) throw inTheWay("Take it out of the package's .krmignore.");
    if (this.layout.files.isHidden(file)) throw inTheWay("Take it out of the repository's .truceignore.");
    if (exists) throw inTheWay('Move the file away, since it holds something else.');
    return creation(file, nodes);
  }
}
