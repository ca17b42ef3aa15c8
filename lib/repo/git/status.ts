/** What git's index holds of one repository, and how the disk differs from that. */
import { dirname, join } from 'node:path';
import { memoized, once } from '../../krm';
import { disk } from '../tree/disk';
import { type EntryKind, unlessUnreadable } from '../tree/tree';
import { git, listPaths, resolverIn } from './git';
import { Mode, rawDiff } from './listings';
import { isInitialised } from './submodules';

export interface IndexEntry {
  readonly mode: string;
  readonly id: string;
}

const OTHERS = ['ls-files', '-z', '--others', '--exclude-standard'];
/** A tracked file reads "TAG MODE ID STAGE", a tab and the path, once for each tag. */
const LINE = /(\w) (\d{6}) (\w+) (\d)\t([^\0]+)\0/g;
/** git gives a tag in lower case to a file that it has been told not to look at (`--assume-unchanged`). */
const Tag = { Cached: 'H', SkipWorktree: 'S' };
/** The id of an empty file in a SHA-1 and in a SHA-256 repository. */
const EMPTY = [
  'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391',
  '473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813',
];
const MERGED = '0';

/**
 * What stands for the commit. `index`: what `git commit` would take. `disk`: the tracked files as they are, as if after
 * `git add -u`. `head`: the last commit, which is all that a submodule gives to a commit of its parent.
 */
export type Basis = 'index' | 'disk' | 'head';

export class Status {
  /** By absolute path, like all that follows. */
  readonly tracked = new Map<string, IndexEntry>();
  /** The tracked files that may be otherwise on the disk, or not there. */
  readonly differing = new Set<string>();
  /** Those of them that a sparse checkout has left off the disk. */
  readonly sparse = new Set<string>();
  /** The tracked paths but for the regular files that are the same in the index and on the disk. */
  readonly irregular = new Set<string>();
  /** What the index has and the commit will lack. */
  private readonly forgotten = new Set<string>();

  /** What git neither tracks nor ignores: files, and other repositories. Asking makes git search the whole working tree. */
  readonly untracked: () => ReadonlySet<string> = once(
    () => new Set([...listPaths(this.top, ...OTHERS), ...this.forgotten].filter((path) => !this.tracked.has(path))),
  );

  /** Files, and folders that hold nothing else. This takes another such search. */
  readonly ignored: () => ReadonlySet<string> = once(
    () => new Set(listPaths(this.top, ...OTHERS, '--ignored', '--directory')),
  );

  /** Those that have a tracked file below them. */
  private readonly folders = once(() => {
    const folders = new Set([this.top]);
    for (const file of this.tracked.keys()) {
      for (let folder = dirname(file); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
    }
    return folders;
  });

  constructor(
    readonly top: string,
    readonly basis: Basis,
  ) {
    const absolute = resolverIn(top);
    for (const line of git(top, 'ls-files', '-z', '-v', '--stage', '--cached', '--modified').matchAll(LINE)) {
      const [, tag = '', mode = '', id = '', stage, name = ''] = line;
      const path = absolute(name);
      this.tracked.set(path, { mode, id });
      if (tag === Tag.Cached && mode !== Mode.Link && mode !== Mode.Submodule) continue;
      this.irregular.add(path);
      // A file with conflicts has no one version in the index, so the disk stands for it.
      if (tag === Tag.Cached || stage !== MERGED) continue;
      this.differing.add(path);
      if (tag.toUpperCase() === Tag.SkipWorktree && !disk.stat(path)) this.sparse.add(path);
    }
    if (basis === 'disk') this.acceptEdits();
    else this.forgetIntentsToAdd();
    if (basis === 'head') this.forgetStagedChanges();
  }

  private untrack(path: string): void {
    this.tracked.delete(path);
    this.differing.delete(path);
    this.sparse.delete(path);
    this.forgotten.add(path);
  }

  /** `git add -N` puts an empty file into the index, and none into the commit. Only git can tell it from a real one. */
  private forgetIntentsToAdd(): void {
    const empty = [...this.differing].filter(
      (path) => !this.sparse.has(path) && EMPTY.includes(this.tracked.get(path)?.id ?? ''),
    );
    if (empty.length === 0) return;
    const emptyTree = git(this.top, 'hash-object', '-t', 'tree', '--stdin');
    const inCommit = rawDiff(this.top, 'diff-index', '--cached', '--ita-invisible-in-index', emptyTree);
    const committed = new Set(inCommit.map(({ path }) => path));
    for (const path of empty) if (!committed.has(path)) this.untrack(path);
  }

  private acceptEdits(): void {
    for (const path of this.differing) {
      if (!this.sparse.has(path) && this.tracked.get(path)?.mode !== Mode.Submodule) this.differing.delete(path);
    }
  }

  private forgetStagedChanges(): void {
    for (const { path, oldMode, oldId } of rawDiff(this.top, 'diff-index', '--cached', 'HEAD')) {
      if (oldMode === Mode.None) this.untrack(path);
      else this.restore(path, { mode: oldMode, id: oldId });
    }
  }

  private restore(path: string, entry: IndexEntry): void {
    this.tracked.set(path, entry);
    this.differing.add(path);
    this.irregular.add(path);
  }

  /** Whether the path is tracked, or a folder with something that is. */
  has(path: string): boolean {
    return this.tracked.has(path) || this.folders().has(path);
  }

  /** Whether all that the disk has at the path is tracked. For a small folder that is far quicker than asking git. */
  hasAllAt(path: string): boolean {
    const isTracked = (each: string, kind: EntryKind | undefined): boolean => {
      if (kind !== 'folder' || this.tracked.get(each)?.mode === Mode.Submodule) return this.tracked.has(each);
      const entries = unlessUnreadable(() => disk.list(each))?.filter(
        ({ name }) => each !== this.top || name !== '.git',
      );
      return entries?.every((entry) => isTracked(join(each, entry.name), entry.kind)) ?? false;
    };
    return isTracked(path, disk.stat(path)?.kind);
  }

  /** A file on the disk may have taken the name of a tracked folder. */
  private isKnown(path: string): boolean {
    return this.tracked.has(path) || (this.has(path) && (disk.stat(path)?.kind ?? 'folder') === 'folder');
  }

  isUntracked(path: string): boolean {
    return !this.isKnown(path) && this.untracked().has(path);
  }

  private readonly isIgnoredFolder: (folder: string) => boolean = memoized(
    (folder) => folder !== this.top && folder !== dirname(folder) && this.isInIgnored(folder),
  );

  private isInIgnored(path: string): boolean {
    return this.ignored().has(path) || this.isIgnoredFolder(dirname(path));
  }

  isIgnored(path: string): boolean {
    return !this.isKnown(path) && this.ignored().size > 0 && this.isInIgnored(path);
  }

  /** `mode` is that of a link or a submodule. */
  withMode(mode: string): string[] {
    return [...this.irregular].filter((path) => this.tracked.get(path)?.mode === mode);
  }

  get uninitialisedSubmodules(): string[] {
    return this.withMode(Mode.Submodule).filter((folder) => !isInitialised(folder));
  }
}
