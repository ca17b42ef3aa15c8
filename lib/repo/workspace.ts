import { isAbsolute, join, posix } from 'node:path';
import { CODES } from '../../generated/codes';
import { itemWarnings, enclosingPackage, isError, type Resource, type Result } from '../krm';
import { isInFolder } from './layout/files';
import { Layout } from './layout/layout';
import { MANIFEST } from './layout/roles';
import { lineOf, type Path } from '../yaml';
import type { Listing } from './packages/walk';
import { slashed } from './tree/paths';
import type { Tree } from './tree/tree';
import { type FilePlace, type Finding, type Origin, toFinding } from '../../cli/output/finding';
import { Reading } from './read/contents';
import type { Checkout } from './checkout';

/** Files that are read, changed and written together: a root package, a folder, or a set of single files. */
export class Workspace {
  readonly tree: Tree;
  readonly root: string;
  readonly subpackages: ReadonlySet<string>;
  readonly reading: Reading;
  /** The objects as they were read. */
  readonly items: readonly Resource[];
  readonly layout: Layout;
  readonly findings: Finding[] = [];
  private readonly reported = new Set<string>();
  /** Each object's file from the root. Its own `location` is from whichever package's pipeline is running. */
  private readonly paths = new Map<Resource, string>();
  /** What turns those paths into the layout's. */
  private readonly prefix: string;

  constructor(
    checkout: Checkout,
    readonly listing: Listing,
  ) {
    this.tree = checkout.tree;
    this.root = listing.root;
    this.prefix = posix.join(slashed(this.root), '/');
    this.subpackages = new Set(listing.subpackages);
    const kustomizations = checkout.kustomizationsAround(listing);
    this.reading = new Reading(this.tree, listing, kustomizations, checkout.parsed);
    for (const [path, { resources }] of this.reading.manifests) {
      for (const resource of resources) this.paths.set(resource, path);
    }
    this.items = [...this.paths.keys()];
    this.layout = new Layout(this.items, kustomizations, (resource) => this.fileOf(resource));

    const editable = this.items.filter((item) => this.layout.roleOf(item) === MANIFEST);
    this.report([...this.reading.problems, ...this.layout.warnings, ...itemWarnings(editable, CODES)]);
  }

  get failed(): boolean {
    return this.findings.some(isError);
  }

  absolute(path: string): string {
    return join(this.root, path);
  }

  /** A path from the root, as the layout knows it. */
  inLayout(path: string): string {
    return this.prefix + path;
  }

  pathOf(resource: Resource): string {
    return this.paths.get(resource) ?? '.';
  }

  /** An object's file as the layout knows it, also for one that was read from the repository around. */
  private fileOf(resource: Resource): string | undefined {
    const own = this.paths.get(resource);
    if (own !== undefined) return this.inLayout(own);
    const { path } = resource.location;
    return path !== undefined && isAbsolute(path) ? path : undefined;
  }

  /** Tells the layout's paths that lie in a folder, which is given from the root. */
  holdsBelow(folder: string): (path: string) => boolean {
    return (path) => isInFolder(path, posix.join(this.prefix, folder));
  }

  /** The folder of the package that holds the path: `.` for the root. */
  packageOf(path: string): string {
    return enclosingPackage(path, this.subpackages);
  }

  /** The objects that a file held when it was read. */
  resourcesIn(path: string): readonly Resource[] {
    return this.reading.manifests.get(path)?.resources ?? [];
  }

  /** Takes note of the objects that a function has added while running in the package `folder`. */
  adopt(items: readonly Resource[], folder: string): void {
    for (const item of items) {
      if (!this.paths.has(item)) this.paths.set(item, posix.join(folder, item.location.path ?? ''));
    }
  }

  placeOf(resource: Resource, field: Path = []): FilePlace {
    return { file: this.fileOf(resource), line: lineOf(resource.original, field) };
  }

  /**
   * Results about no object or file in particular are put at their `origin`.
   * @param folder The package whose pipeline gave the results, and which their files are given from.
   */
  report(results: readonly Result[], origin: Origin = {}, folder = '.'): void {
    for (const result of results) {
      const { resource, field, file } = result;
      // An object that a failed run has added is in no file.
      const isInFile = resource !== undefined && this.fileOf(resource) !== undefined;
      const place = isInFile
        ? this.placeOf(resource, field)
        : { resource: undefined, file: file === undefined || isAbsolute(file) ? file : join(this.root, folder, file) };
      // An error stops the run, so it is told even of a hidden file.
      if (!isError(result) && place.file !== undefined && this.layout.files.isHidden(place.file)) continue;
      const finding = toFinding({ ...result, ...place }, origin);
      // Two steps may say the very same thing.
      const key = JSON.stringify({ ...finding, function: undefined });
      if (!this.reported.has(key)) this.findings.push(finding);
      this.reported.add(key);
    }
  }
}
