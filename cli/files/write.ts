/** Writes a package's changes. Each file is replaced in one step, and only once all the new texts are on disk. */
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Change } from './change';
import { onFile } from './disk';
import { messages } from './messages';

const OWNER_MAY_WRITE = 0o200;
const PRIVATE = 0o600;
const AS_UMASK_ALLOWS = 0o666;

function stage(temporary: string, text: string, old: Stats | undefined): void {
  const descriptor = openSync(temporary, 'wx', old ? PRIVATE : AS_UMASK_ALLOWS);
  try {
    writeFileSync(descriptor, text);
    if (!old) return;
    // A container that runs as root must not take the user's files away.
    if (process.getuid?.() === 0 && fstatSync(descriptor).uid !== old.uid) fchownSync(descriptor, old.uid, old.gid);
    fchmodSync(descriptor, old.mode);
  } finally {
    closeSync(descriptor);
  }
}

function removeEmptyFolders(folder: string, root: string): void {
  try {
    for (let current = folder; current !== root; current = dirname(current)) rmdirSync(current);
  } catch {
    // The first folder that still holds something ends the climb.
  }
}

export function createFolder(folder: string): void {
  onFile('create', folder, () => mkdirSync(folder, { recursive: true }));
}

export function writeChanges(root: string, changes: readonly Change[]): void {
  const staged = new Map<string, string>();
  try {
    for (const { file, before, after } of changes) {
      onFile('write', file, () => {
        const old = before === undefined ? undefined : lstatSync(file);
        // A rename would replace it all the same.
        if (old && !(old.mode & OWNER_MAY_WRITE)) throw messages.failure('read-only-file', { file });
        if (after === undefined) return;
        if (!old) mkdirSync(dirname(file), { recursive: true });
        const temporary = join(dirname(file), `.truce-${process.pid}-${staged.size}.tmp`);
        staged.set(file, temporary);
        stage(temporary, after, old);
      });
    }
    for (const { file } of changes) {
      const temporary = staged.get(file);
      onFile('write', file, () => {
        if (temporary === undefined) unlinkSync(file);
        else renameSync(temporary, file);
      });
      staged.delete(file);
      if (temporary === undefined) removeEmptyFolders(dirname(file), root);
    }
  } finally {
    for (const temporary of staged.values()) {
      rmSync(temporary, { force: true });
      removeEmptyFolders(dirname(temporary), root);
    }
  }
}
