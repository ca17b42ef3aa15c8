/** The one way to read files. Paths are absolute, wherever the contents come from. */
import { InputError } from '../../krm';

/** A symbolic link is a link, whatever it points to. */
export type EntryKind = 'file' | 'folder' | 'link' | 'other';

export interface FolderEntry {
  readonly name: string;
  readonly kind: EntryKind;
}

export interface Stat {
  readonly kind: EntryKind;
  /** In bytes. */
  readonly size: number;
  /** What a link says, as it was written. */
  readonly linkTarget?: string | undefined;
}

/** What cannot be read throws an InputError that names the path. */
export interface Tree {
  /** A folder's entries, sorted by name. */
  list(folder: string): readonly FolderEntry[];
  /** A file's bytes, or with `limit` only the first ones. */
  read(file: string, limit?: number): Buffer;
  /** Undefined if nothing is there. */
  stat(path: string): Stat | undefined;
  /** Files that this tree has, and that the disk lacks or has with other bytes. */
  readonly substituted?: readonly string[];
  /** The tree that this one is, or is laid over. */
  readonly tracking?: Tracking | undefined;
}

/** A tree that shows what a clone will have, and what git knows of how that differs from the disk. */
export interface Tracking extends Tree {
  /** Whether the tree shows git's index, which is the commit in the making, rather than the working tree. */
  readonly isStaged: boolean;
  /** The files that the tree has of the repository at `top`. */
  filesIn(top: string): readonly string[];
  /** Those of them that may be links, other repositories or the like. Undefined if the tree shows more than git lists. */
  irregularIn(top: string): readonly string[] | undefined;
  /** Some of the repository's files that have one of the endings and none of the words. */
  filesWithout(top: string, words: readonly string[], endings: readonly string[]): ReadonlySet<string>;
  /** By git. `.krmignore` and `.truceignore` are matters of `packages/`. */
  isIgnored(path: string): boolean;
  /** Whether the tree shows git's index, and that has nothing at or below the path. */
  isOutsideCommit(path: string): boolean;
  /** Whether git neither tracks nor ignores the file. */
  isUntracked(file: string): boolean;
  /** Why the tree has other bytes for a tracked file than the disk, if it does. */
  differenceFromDisk(file: string): 'unstaged' | 'sparse' | undefined;
  /** The files and folders in this one that are on the disk, and that the tree leaves out. */
  leftOutIn(folder: string): string[];
  /** The submodules in this folder whose recorded commits are not checked out. */
  missingSubmodulesIn(folder: string): string[];
  /** Shows a path that the user has named, if git ignores all that could be written there. Call it before any job. */
  revealIfIgnored(path: string): void;
}

/** git has failed, so that nothing in the repository can be relied on. */
export class GitError extends InputError {}

/** For a file that is only looked at as evidence. If it cannot be read it is out of sight, and no reason to fail. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError && !(error instanceof GitError)) return undefined;
    throw error;
  }
}

/** What Node puts in a name for bytes that are not UTF-8. */
const REPLACEMENT_CHARACTER = '\uFFFD';

/** Whether a name on the path is not UTF-8, so that the path as Node has decoded it leads nowhere. */
export function isUndecodable(tree: Tree, path: string): boolean {
  return path.includes(REPLACEMENT_CHARACTER) && tree.stat(path) === undefined;
}
