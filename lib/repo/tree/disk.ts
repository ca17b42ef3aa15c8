/** The files as they are on the disk. */
import {
  closeSync,
  type Dirent,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { byText, messageOf, systemCodeOf } from '../../krm';
import { readAtMost } from '../../krm/stdio';
import { messages } from '../messages';
import { type EntryKind, isUndecodable, type Tree } from './tree';

/** Runs a file operation, and turns the system's error into one that names the file. */
export function onFile<T>(verb: 'read' | 'write' | 'create', file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (systemCodeOf(error) === undefined) throw error;
    // Node says "ENOENT: no such file or directory, open '/host/path'".
    const reason = messageOf(error).replace(/^\w+: ([^,]*),.*/s, '$1');
    throw messages.failure('file-error', { file, verb, reason });
  }
}

function kindOf(entry: Dirent | Stats): EntryKind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

function readStart(file: string, limit: number): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    return readAtMost(descriptor, limit);
  } finally {
    closeSync(descriptor);
  }
}

/** Nothing is at a path that leads through a file, as a deleted file's does when a file has taken its folder's name. */
function statIfThere(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (systemCodeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export const disk: Tree = {
  list(folder) {
    const entries = onFile('read', folder, () => readdirSync(folder, { withFileTypes: true }));
    return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) })).sort((a, b) => byText(a.name, b.name));
  },
  read: (file, limit) =>
    onFile('read', file, () => (limit === undefined ? readFileSync(file) : readStart(file, limit))),
  stat(path) {
    return onFile('read', path, () => {
      const stats = statIfThere(path);
      return (
        stats && {
          kind: kindOf(stats),
          size: stats.size,
          linkTarget: stats.isSymbolicLink() ? readlinkSync(path) : undefined,
        }
      );
    });
  },
};

/** A path from the command line, made absolute. */
export interface GivenPath {
  readonly path: string;
  readonly isFolder: boolean;
}

/** Whether a path from the command line is a folder, or a link to one. */
export function isFolderOnDisk(given: string): boolean {
  return onFile('read', given, () => (statSync(given, { throwIfNoEntry: false }) ?? lstatSync(given)).isDirectory());
}

/** A link to a folder is followed, since the user named it. A link to a file stays a link, and is never read. */
export function resolveOnDisk(given: string): GivenPath {
  if (isUndecodable(disk, given)) throw messages.failure('name-not-utf8', { file: given });
  return onFile('read', given, () =>
    isFolderOnDisk(given)
      ? { path: realpathSync(given), isFolder: true }
      : { path: join(realpathSync(dirname(given)), basename(given)), isFolder: false },
  );
}
