/** What is where in one version of a repository, as a clone of it would have it. */
import { dirname, join, posix } from 'node:path';
import { Unbuildable } from '../../appliers/site';
import { byText, InputError, memoized } from '../../krm';
import { MAX_LINKS } from '../tree/links';
import { isInside, pathFrom } from '../tree/paths';
import { type EntryKind, GitError, type Tree } from '../tree/tree';

export interface Place {
  /** Undefined if nothing is there. */
  readonly kind: 'file' | 'folder' | undefined;
  /** Absolute, with no link on it. */
  readonly real: string;
  /** The links that were followed to get here. */
  readonly links: readonly string[];
  /** The submodule that hides what is here. */
  readonly submodule?: string;
}

export class Places {
  private readonly submodules: ReadonlySet<string>;

  constructor(
    private readonly tree: Tree,
    readonly top: string,
    changedSubmodules: readonly string[],
  ) {
    this.submodules = new Set([...changedSubmodules, ...(tree.tracking?.missingSubmodulesIn(top) ?? [])]);
  }

  private reading<T>(path: string, read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof GitError) throw error;
      throw new Unbuildable('out-of-reach', `${pathFrom(this.top, path)} cannot be read`);
    }
  }

  /** One listing answers for all of a folder's files, which is cheaper than asking about each. */
  private readonly entriesIn = memoized((folder: string): ReadonlyMap<string, EntryKind> => {
    const listed = this.reading(folder, () => this.tree.list(folder));
    const entries = new Map(listed.map(({ name, kind }) => [name, kind]));
    entries.delete('.git');
    for (const path of this.submodules) if (dirname(path) === folder) entries.set(pathFrom(folder, path), 'folder');
    return entries;
  });

  /** git has no empty folders. A tree has one where it leaves out all the files that the disk has there. */
  private readonly isFilled: (folder: string) => boolean = memoized((folder) => {
    if (this.submodules.has(folder)) return true;
    const entries = [...this.entriesIn(folder)];
    return entries.some(([, kind]) => kind !== 'folder') || entries.some(([name]) => this.isFilled(join(folder, name)));
  });

  private step(from: Place, name: string): Place {
    const { links } = from;
    if (from.kind !== 'folder' || from.submodule !== undefined) return { ...from, kind: undefined };
    const real = join(from.real, name);
    if (name === '' || name === '.' || name === '..') {
      return { kind: isInside(real, this.top) ? 'folder' : undefined, real, links };
    }
    if (this.submodules.has(real)) return { kind: 'folder', real, links, submodule: real };
    const kind = this.entriesIn(from.real).get(name);
    if (kind === 'link') return this.follow(real, { ...from, links: [...links, real] });
    const isThere = kind === 'file' || (kind === 'folder' && this.isFilled(real));
    return { kind: isThere ? kind : undefined, real, links };
  }

  private follow(link: string, folder: Place): Place {
    const target = this.reading(link, () => this.tree.stat(link)?.linkTarget);
    const leadsNowhere = target === undefined || posix.isAbsolute(target) || folder.links.length > MAX_LINKS;
    if (leadsNowhere) return { ...folder, kind: undefined };
    return target.split('/').reduce((place, name) => this.step(place, name), folder);
  }

  /** `path` counts from the top. */
  readonly at: (path: string) => Place = memoized((path) => {
    const top: Place = { kind: 'folder', real: this.top, links: [] };
    if (path === '.') return top;
    if (posix.isAbsolute(path)) return { ...top, kind: undefined };
    return this.step(this.at(posix.dirname(path)), posix.basename(path));
  });

  /** Whether going down from the folder would lead to it again, or to one of those on the way to it. */
  private leadsBack(folder: string, real: string): boolean {
    return isInside(this.at(folder).real, real) || (folder !== '.' && this.leadsBack(posix.dirname(folder), real));
  }

  /** Without the links that lead back up, so that a walk comes to an end. */
  readonly namesIn = memoized((folder: string): readonly string[] => {
    const names = [...this.entriesIn(this.at(folder).real).keys()].sort(byText);
    return names.filter((name) => {
      const place = this.at(posix.join(folder, name));
      return place.kind === 'file' || (place.kind === 'folder' && !this.leadsBack(folder, place.real));
    });
  });

  read(file: string): Buffer {
    return this.reading(file, () => this.tree.read(file));
  }
}
