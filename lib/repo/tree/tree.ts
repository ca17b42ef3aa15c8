/** The one way to read files. Paths are absolute, wherever the contents come from. */

/** A symbolic link is a link, whatever it points to. */
export type EntryKind = 'file' | 'folder' | 'link' | 'other';

export interface Entry {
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
  list(folder: string): readonly Entry[];
  /** A file's bytes, or with `limit` only the first ones. */
  read(file: string, limit?: number): Buffer;
  /** Undefined if nothing is there. */
  stat(path: string): Stat | undefined;
  /** Files that this tree has, and that the disk lacks or has with other bytes. */
  readonly substituted?: readonly string[];
}
