import { join, posix } from 'node:path';
import { duplicateKeyWarnings, enclosingPackage, isError, type Resource, type Result, resultOf } from '../../lib/krm';
import { MAX_INPUT_BYTES, MAX_INPUT_TEXT } from '../../lib/krm/stdio';
import { lineOf, type Path } from '../../lib/yaml';
import type { Listing } from '../files/listing';
import { readIfKrm } from '../files/read';
import type { Tree } from '../files/tree';
import { type FilePlace, type Finding, type Origin, toFinding } from '../output/finding';
import { Manifest } from './manifest';
import { messages } from './messages';

/** Files that are read, changed and written together: a root package, a folder, or a set of single files. */
export class Workspace {
  readonly root: string;
  readonly subpackages: ReadonlySet<string>;
  /** The objects as they were read. */
  readonly items: readonly Resource[];
  /** The files that hold objects, by their path from the root. */
  readonly manifests = new Map<string, Manifest>();
  readonly findings: Finding[] = [];
  /** Each object's file from the root. Its own `location` is from whichever package's pipeline is running. */
  private readonly paths = new Map<Resource, string>();

  constructor(
    readonly tree: Tree,
    { root, files, passedOver, subpackages }: Listing,
  ) {
    this.root = root;
    this.subpackages = new Set(subpackages);
    this.report(passedOver);
    let size = 0;
    for (const path of files) {
      size += this.read(path);
      if (size > MAX_INPUT_BYTES) throw messages.failure('package-too-large', { file: root, limit: MAX_INPUT_TEXT });
    }
    this.items = [...this.paths.keys()];
    this.report(duplicateKeyWarnings(this.items));
  }

  /** Returns the size of what was kept. A broken file is noted and the rest are read, so that one run shows them all. */
  private read(path: string): number {
    const file = this.absolute(path);
    try {
      const yaml = readIfKrm(this.tree, file);
      if (!yaml) return 0;
      const manifest = new Manifest(file, yaml, { path, package: this.packageOf(path) });
      this.report(manifest.nearMisses);
      if (manifest.resources.length === 0) return 0;
      this.manifests.set(path, manifest);
      for (const resource of manifest.resources) this.paths.set(resource, path);
      return yaml.text.length;
    } catch (error) {
      this.report([resultOf(error)], { file });
      return 0;
    }
  }

  get failed(): boolean {
    return this.findings.some(isError);
  }

  absolute(path: string): string {
    return join(this.root, path);
  }

  pathOf(resource: Resource): string {
    return this.paths.get(resource) ?? '.';
  }

  /** The folder of the package that holds the path: `.` for the root. */
  packageOf(path: string): string {
    return enclosingPackage(path, this.subpackages);
  }

  /** The objects that a file held when it was read. */
  resourcesIn(path: string): readonly Resource[] {
    return this.manifests.get(path)?.resources ?? [];
  }

  /** Takes note of the objects that a function has added while running in the package `folder`. */
  adopt(items: readonly Resource[], folder: string): void {
    for (const item of items) {
      if (!this.paths.has(item)) this.paths.set(item, posix.join(folder, item.location.path ?? ''));
    }
  }

  placeOf(resource: Resource, field: Path = []): FilePlace {
    return { file: this.absolute(this.pathOf(resource)), line: lineOf(resource.original, field) };
  }

  /** Results about no object or file in particular are put at their `origin`. */
  report(results: readonly Result[], origin: Origin = {}): void {
    for (const result of results) {
      const { resource, field } = result;
      // An object that a failed run has added is in no file.
      const isInFile = resource !== undefined && this.paths.has(resource);
      const place = isInFile ? this.placeOf(resource, field) : { resource: undefined };
      this.findings.push(toFinding({ ...result, ...place }, origin));
    }
  }
}
