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
}

/** For a file that is only looked at as evidence. If it cannot be read it is out of sight, and no reason to fail. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** What Node puts in a name for bytes that are not UTF-8. */
const REPLACEMENT_CHARACTER = '\uFFFD';

/** Whether a name on the path is not UTF-8, so that the path as Node has decoded it leads nowhere. */
export function isUndecodable(tree: Tree, path: string): boolean {
  return path.includes(REPLACEMENT_CHARACTER) && tree.stat(path) === undefined;
}
