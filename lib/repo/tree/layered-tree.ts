import { basename, dirname } from 'node:path';
import { byText, memoized } from '../../krm';
import type { EntryKind, FolderEntry, Stat, Tracking, Tree } from './tree';

/** A file or a link that stands in for whatever the tree below has at its path. */
export interface Substitute {
  readonly kind: 'file' | 'link';
  /** For a link, where it leads. */
  readonly bytes: () => Buffer;
}

/** Another tree, but for some paths. Undefined for a path means that nothing is there, or below it. */
export class LayeredTree implements Tree {
  readonly substituted: readonly string[];
  readonly tracking: Tracking | undefined;
  /** By folder, the entries that differ from the tree below. Substitutes bring the folders above them along. */
  private readonly entries = new Map<string, Map<string, EntryKind | undefined>>();
  /** Whether the folder, or one above it, is substituted, so that nothing in it shows through. */
  private readonly isCovered: (folder: string) => boolean = memoized(
    (folder) => this.substitutes.has(folder) || (folder !== dirname(folder) && this.isCovered(dirname(folder))),
  );

  constructor(
    private readonly below: Tree,
    private readonly substitutes: ReadonlyMap<string, Substitute | undefined>,
  ) {
    this.tracking = below.tracking;
    this.substituted = [...substitutes.keys()].filter((path) => substitutes.get(path));
    for (const [path, substitute] of substitutes) this.enter(path, substitute?.kind);
    for (const path of this.substituted) {
      for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
        this.enter(folder, 'folder');
    }
  }

  private enter(path: string, kind: EntryKind | undefined): void {
    const siblings = this.entries.get(dirname(path)) ?? new Map<string, EntryKind | undefined>();
    this.entries.set(dirname(path), siblings.set(basename(path), kind));
  }

  list(folder: string): readonly FolderEntry[] {
    const differing = this.entries.get(folder);
    if (!differing) return this.isCovered(folder) ? [] : this.below.list(folder);
    const showsThrough = !this.isCovered(folder) && this.below.stat(folder)?.kind === 'folder';
    const ofBelow = showsThrough ? this.below.list(folder) : [];
    const own = [...differing].flatMap(([name, kind]) => (kind ? { name, kind } : []));
    return [...ofBelow.filter(({ name }) => !differing.has(name)), ...own].sort((a, b) => byText(a.name, b.name));
  }

  read(file: string, limit?: number): Buffer {
    return this.substitutes.get(file)?.bytes().subarray(0, limit) ?? this.below.read(file, limit);
  }

  stat(path: string): Stat | undefined {
    const siblings = this.entries.get(dirname(path));
    if (!siblings?.has(basename(path))) return this.isCovered(dirname(path)) ? undefined : this.below.stat(path);
    if (siblings.get(basename(path)) === 'folder') return { kind: 'folder', size: 0 };
    const substitute = this.substitutes.get(path);
    if (!substitute) return undefined;
    const { kind, bytes } = substitute;
    return {
      kind,
      // Few callers ask, and the bytes may have to come from git.
      get size() {
        return bytes().length;
      },
      linkTarget: kind === 'link' ? bytes().toString() : undefined,
    };
  }
}
