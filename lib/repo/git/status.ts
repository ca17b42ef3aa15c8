/** What git's index holds of one repository, and how the disk differs from that. */
import { dirname, resolve } from 'node:path';
import { memoized } from '../../krm';
import { disk } from '../tree/disk';
import { git, listPaths } from './git';
import { Mode, rawDiff } from './listings';
import { isInitialised } from './submodules';

export interface IndexEntry {
  readonly mode: string;
  readonly id: string;
}

const OTHERS = ['ls-files', '-z', '--others', '--exclude-standard'];
/** An untracked file reads "? PATH". A tracked one reads "TAG MODE ID STAGE", a tab and the path, once for each tag. */
const LINE = /(?:\? |(\w) (\d{6}) (\w+) (\d)\t)([^\0]+)\0/g;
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
  /** What git neither tracks nor ignores: files, and other repositories. */
  readonly untracked = new Set<string>();
  /** Files, and folders that hold nothing else. */
  readonly ignored: ReadonlySet<string>;
  /** What the last commit has and the index lacks, with the folders around it. No pattern ignores these. */
  private readonly restored = new Set<string>();

  constructor(
    readonly top: string,
    readonly basis: Basis,
  ) {
    const listed = git(top, ...OTHERS, '-v', '--stage', '--cached', '--modified');
    for (const [, tag, mode = '', id = '', stage, name = ''] of listed.matchAll(LINE)) {
      const path = resolve(top, name);
      if (tag === undefined) this.untracked.add(path);
      else this.tracked.set(path, { mode, id });
      // A file with conflicts has no one version in the index, so the disk stands for it.
      if (tag === undefined || tag === Tag.Cached || stage !== MERGED) continue;
      this.differing.add(path);
      if (tag.toUpperCase() === Tag.SkipWorktree && !disk.stat(path)) this.sparse.add(path);
    }
    if (basis === 'disk') this.acceptEdits();
    else this.forgetIntentsToAdd();
    if (basis === 'head') this.forgetStagedChanges();
    this.ignored = new Set(listPaths(top, ...OTHERS, '--ignored', '--directory'));
  }

  private untrack(path: string): void {
    this.tracked.delete(path);
    this.differing.delete(path);
    this.sparse.delete(path);
    this.untracked.add(path);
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
    this.untracked.delete(path);
    for (let each = path; each !== this.top; each = dirname(each)) this.restored.add(each);
  }

  private readonly isIgnoredFolder: (folder: string) => boolean = memoized(
    (folder) => folder !== this.top && folder !== dirname(folder) && this.isInIgnored(folder),
  );

  private isInIgnored(path: string): boolean {
    return this.ignored.has(path) || this.isIgnoredFolder(dirname(path));
  }

  isIgnored(path: string): boolean {
    return this.ignored.size > 0 && !this.restored.has(path) && this.isInIgnored(path);
  }

  withMode(mode: string): string[] {
    return [...this.tracked].flatMap(([path, entry]) => (entry.mode === mode ? path : []));
  }

  get uninitialisedSubmodules(): string[] {
    return this.withMode(Mode.Submodule).filter((folder) => !isInitialised(folder));
  }
}
