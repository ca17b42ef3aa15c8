/**
 * The files that a clone will have: the disk without what git ignores, and with what a sparse checkout leaves out. With
 * `staged` it is git's index, so that untracked files and unstaged edits are left out too. Outside git it is the disk.
 */
import { basename, dirname, join } from 'node:path';
import { memoized } from '../../krm';
import { disk } from '../tree/disk';
import { isTopOfRepository } from '../tree/folders';
import { LayeredTree, type Substitute } from '../tree/layered-tree';
import { isInside } from '../tree/paths';
import type { FolderEntry, Stat, Tracking, Tree } from '../tree/tree';
import { ask } from './git';
import { indexFiles } from './index-files';
import { filesWithout, Mode } from './listings';
import { type Basis, type IndexEntry, Status } from './status';
import { isPreCommitRunByHand } from './touched';

interface Repository {
  readonly status: Status;
  /** The disk, with the files that have to come from the index. */
  readonly tree: Tree;
  /** The submodules whose recorded commits are checked out, and the others. */
  readonly submodules: readonly string[];
  readonly missingSubmodules: readonly string[];
}

export class View implements Tracking {
  readonly tracking: Tracking = this;
  readonly isStaged: boolean;
  private readonly revealed = new Set<string>();
  private readonly topOf: (folder: string) => string | undefined = memoized((folder) => {
    if (isTopOfRepository(disk, folder)) return folder;
    return folder === dirname(folder) ? undefined : this.topOf(dirname(folder));
  });

  constructor({ staged = false } = {}) {
    this.isStaged = staged;
  }

  private basisOf(top: string): Basis {
    const own = this.isStaged ? this.topOf(process.cwd()) : undefined;
    if (own === top) return isPreCommitRunByHand() ? 'disk' : 'index';
    if (own === undefined || !isInside(top, own)) return 'index';
    return this.repositoryOf(dirname(top))?.status.tracked.get(top)?.mode === Mode.Submodule ? 'head' : 'index';
  }

  private readonly repositoryAt: (top: string) => Repository = memoized((top: string): Repository => {
    const status = new Status(top, this.basisOf(top));
    const fromIndex = this.isStaged ? status.differing : status.sparse;
    const entries = [...fromIndex].flatMap((path): [string, IndexEntry][] => {
      const entry = status.tracked.get(path);
      return entry ? [[path, entry]] : [];
    });
    const substitutes = new Map<string, Substitute | undefined>(
      indexFiles(
        top,
        entries.filter(([, { mode }]) => mode !== Mode.Submodule),
      ),
    );
    // These are at another commit than the one that the index records.
    const moved = entries.flatMap(([path, { mode }]) => (mode === Mode.Submodule ? path : []));
    for (const path of moved) substitutes.set(path, undefined);
    const tree = substitutes.size > 0 ? new LayeredTree(disk, substitutes) : disk;
    const missingSubmodules = [...new Set([...status.uninitialisedSubmodules, ...moved])];
    const submodules = status.withMode(Mode.Submodule).filter((path) => !missingSubmodules.includes(path));
    return { status, tree, submodules, missingSubmodules };
  });

  private repositoryOf(folder: string): Repository | undefined {
    const top = this.topOf(folder);
    return top === undefined ? undefined : this.repositoryAt(top);
  }

  statusOf(top: string): Status {
    return this.repositoryAt(top).status;
  }

  private isRevealed(path: string): boolean {
    return (
      this.revealed.has(path) || (this.revealed.size > 0 && path !== dirname(path) && this.isRevealed(dirname(path)))
    );
  }

  private leavesOut(path: string, status: Status): boolean {
    return (status.isIgnored(path) || (this.isStaged && status.isUntracked(path))) && !this.isRevealed(path);
  }

  list(folder: string): readonly FolderEntry[] {
    const repository = this.repositoryOf(folder);
    if (!repository) return disk.list(folder);
    const { tree, status } = repository;
    return tree.list(folder).filter(({ name }) => name === '.git' || !this.leavesOut(join(folder, name), status));
  }

  read(file: string, limit?: number): Buffer {
    return (this.repositoryOf(dirname(file))?.tree ?? disk).read(file, limit);
  }

  stat(path: string): Stat | undefined {
    const onDisk = disk.stat(path);
    // The way up to a repository may lead through another, which there is no need to ask.
    if (onDisk?.kind === 'folder' || basename(path) === '.git') return onDisk;
    const repository = this.repositoryOf(dirname(path));
    if (!repository) return onDisk;
    const stat = repository.tree === disk ? onDisk : repository.tree.stat(path);
    return stat && !this.leavesOut(path, repository.status) ? stat : undefined;
  }

  filesIn(top: string): readonly string[] {
    const { tracked, untracked } = this.statusOf(top);
    return [...tracked.keys(), ...(this.isStaged ? [] : untracked())];
  }

  irregularIn(top: string): readonly string[] | undefined {
    if (this.revealed.size > 0) return undefined;
    const { irregular, untracked } = this.statusOf(top);
    return [...irregular, ...(this.isStaged ? [] : untracked())];
  }

  filesWithout(top: string, words: readonly string[], endings: readonly string[]): ReadonlySet<string> {
    const files = filesWithout(top, words, endings);
    // Of these, git may have searched another version than the one in this view.
    for (const path of this.statusOf(top).irregular) files.delete(path);
    return files;
  }

  isIgnored(path: string): boolean {
    return this.repositoryOf(dirname(path))?.status.isIgnored(path) ?? false;
  }

  isOutsideCommit(path: string): boolean {
    const top = this.topOf(path);
    if (!this.isStaged || top === undefined || top === path) return false;
    return !this.statusOf(top).has(path);
  }

  isUntracked(file: string): boolean {
    return this.repositoryOf(dirname(file))?.status.isUntracked(file) ?? false;
  }

  differenceFromDisk(file: string): 'unstaged' | 'sparse' | undefined {
    const status = this.repositoryOf(dirname(file))?.status;
    if (status?.sparse.has(file)) return 'sparse';
    const mayDiffer = this.isStaged && status?.differing.has(file);
    const isSame = (): boolean => disk.stat(file)?.kind === 'file' && disk.read(file).equals(this.read(file));
    return mayDiffer && !isSame() ? 'unstaged' : undefined;
  }

  private submodulesIn(folder: string): string[] {
    return this.repositoryOf(folder)?.submodules.filter((path) => isInside(path, folder)) ?? [];
  }

  leftOutIn(folder: string): string[] {
    const status = this.repositoryOf(folder)?.status;
    if (!status) return [];
    const candidates = status.hasAllAt(folder)
      ? []
      : [...status.ignored(), ...(this.isStaged ? status.untracked() : [])];
    const own = candidates.filter((path) => isInside(path, folder) && this.leavesOut(path, status));
    return [...own, ...this.submodulesIn(folder).flatMap((submodule) => this.leftOutIn(submodule))];
  }

  missingSubmodulesIn(folder: string): string[] {
    const own = this.repositoryOf(folder)?.missingSubmodules.filter((path) => isInside(path, folder)) ?? [];
    return [...own, ...this.submodulesIn(folder).flatMap((submodule) => this.missingSubmodulesIn(submodule))];
  }

  revealIfIgnored(path: string): void {
    const top = this.topOf(path);
    if (this.isStaged || top === undefined || top === path || !this.isIgnored(path)) return;
    // A folder may hold nothing but ignored files, and still be a place where git would track a new one.
    if (ask(top, 'check-ignore', '--quiet', '--', path) !== undefined) this.revealed.add(path);
  }
}
