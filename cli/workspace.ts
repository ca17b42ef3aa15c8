import { lstatSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { duplicateKeyWarnings, groupBy, type Resource, type Result } from '../lib/krm';
import { enclosingPackage } from '../lib/krm/location';
import { MAX_INPUT_BYTES, TOO_LARGE } from '../lib/krm/stdio';
import { formatPath, lineOf } from '../lib/yaml';
import { type Finding, Problem, toFinding } from './finding';
import { type Change, creation, Manifest } from './manifest';
import { readIfKrm } from './read';
import { krmignore, type Listing } from './walk';

/** Files that are read, changed and written together: a root package, a folder, or a set of single files. */
export class Workspace {
  readonly findings: Finding[] = [];
  readonly subpackages: ReadonlySet<string>;
  /** The objects as they were read. */
  readonly items: readonly Resource[];
  private readonly manifests = new Map<string, Manifest>();
  /** Each object's file from the root. Its own `location` is from whichever package's pipeline is running. */
  private readonly paths = new Map<Resource, string>();

  constructor(
    readonly root: string,
    { files, passedOver, subpackages }: Listing,
  ) {
    this.subpackages = new Set(subpackages);
    for (const [path, message] of passedOver)
      this.findings.push({ severity: 'warning', message, file: this.absolute(path) });
    let size = 0;
    for (const path of files) {
      size += this.read(path);
      if (size > MAX_INPUT_BYTES)
        throw new Problem(`the manifests here are together ${TOO_LARGE}; split the package.`, { file: root });
    }
    this.items = [...this.paths.keys()];
    this.report(duplicateKeyWarnings(this.items));
  }

  /** Returns the size of what was kept. A broken file is noted and the rest are read, so that one run shows them all. */
  private read(path: string): number {
    const file = this.absolute(path);
    try {
      const yaml = readIfKrm(file);
      if (!yaml) return 0;
      const manifest = new Manifest(file, yaml, path, enclosingPackage(path, this.subpackages));
      for (const finding of manifest.nearMisses) this.findings.push(finding);
      if (manifest.resources.length === 0) return 0;
      this.manifests.set(path, manifest);
      for (const resource of manifest.resources) this.paths.set(resource, path);
      return yaml.text.length;
    } catch (error) {
      this.findings.push(toFinding(error, { file }));
      return 0;
    }
  }

  get failed(): boolean {
    return this.findings.some(({ severity }) => severity === 'error');
  }

  absolute(path: string): string {
    return join(this.root, path);
  }

  pathOf(resource: Resource): string {
    return this.paths.get(resource) ?? '.';
  }

  /** The objects that a file held when it was read. */
  resourcesIn(path: string): readonly Resource[] {
    return this.manifests.get(path)?.resources ?? [];
  }

  /** Takes note of the objects that a function has added while running in the package `folder`. */
  adopt(items: readonly Resource[], folder: string): void {
    for (const item of items)
      if (!this.paths.has(item)) this.paths.set(item, posix.join(folder, item.location.path ?? ''));
  }

  /** Results about no object in particular are put at `fallback`. */
  report(results: readonly Result[], fallback: Partial<Finding> = {}): void {
    for (const { severity, message, resource, field } of results) {
      // An object that a failed run has added is in no file.
      const place = resource && this.paths.has(resource) ? this.placeOf(resource, field) : {};
      this.findings.push({ ...fallback, ...place, severity, message });
    }
  }

  placeOf(resource: Resource, field?: Result['field']): Pick<Finding, 'file' | 'line' | 'object' | 'field'> {
    return {
      file: this.absolute(this.pathOf(resource)),
      line: lineOf(resource.original, field ?? []),
      object: resource.toString(),
      field: field && formatPath(field),
    };
  }

  /** Throws unless the path stays inside the root, links included. Returns whether something is there. */
  confine(path: string): boolean {
    const names = posix.normalize(path).split('/');
    const file = this.absolute(path);
    if (names[0] === '..' || names[0] === '' || path.includes('\\'))
      throw new Problem(`the path "${path}" leads out of the package.`);
    let current = this.root;
    return names.every((name, depth) => {
      const stats = lstatSync((current += sep + name), { throwIfNoEntry: false });
      if (stats?.isSymbolicLink()) throw new Problem(`"${name}" is a symbolic link, and truce follows none.`, { file });
      if (stats && depth < names.length - 1 && !stats.isDirectory())
        throw new Problem(`"${name}" is not a folder.`, { file });
      return stats !== undefined;
    });
  }

  /** What it takes for the files to hold these items. */
  changes(items: readonly Resource[]): Change[] {
    const kept = new Set(items);
    const read = new Set(this.items);
    const added = groupBy(
      items.filter((item) => !read.has(item)),
      (item) => this.pathOf(item),
    );
    const nodesFor = (path: string): Resource['node'][] => added.get(path)?.map(({ node }) => node) ?? [];
    const edits = [...this.manifests].flatMap(([path, manifest]) => manifest.change(kept, nodesFor(path)) ?? []);

    const newPaths = [...added.keys()].filter((path) => !this.manifests.has(path));
    const creations = [...groupBy(newPaths, (path) => enclosingPackage(path, this.subpackages))].flatMap(
      ([folder, paths]) => {
        const hides = krmignore(this.absolute(folder));
        return paths.map((path) => {
          const file = this.absolute(path);
          if (this.confine(path) || hides(file)) {
            const cause = hides(file) ? '.krmignore hides it' : 'it holds something else';
            throw new Problem(
              `a function has an object for this file, but ${cause}; move the file away, or stop ignoring it.`,
              { file },
            );
          }
          return creation(file, nodesFor(path));
        });
      },
    );
    return [...edits, ...creations];
  }
}
