/** Writes a package's changes. Each file is replaced in one step, and only once all the new texts are on disk. */
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmdirSync,
  type Stats,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../krm';
import type { Change } from './change';
import { claimFolder, removeTemporary, temporaryFile } from './claim';
import { onFile } from '../tree/disk';
import { confirmUnchanged, inspectOriginal } from './original';
import { messages } from '../messages';

const PRIVATE = 0o600;
const AS_UMASK_ALLOWS = 0o666;

/** A failure that no check could foresee, after some of the changes were made. */
export class PartlyWritten extends Error {
  constructor(
    readonly written: readonly Change[],
    cause: unknown,
  ) {
    super('only some of the changes were made', { cause });
  }
}

interface Write {
  readonly change: Change;
  /** Undefined for a new file. */
  readonly original: Stats | undefined;
  /** Where the new text waits. */
  readonly temporary: string;
}

function keepOwner(descriptor: number, file: string, { uid, gid }: Stats): void {
  const created = fstatSync(descriptor);
  if (created.uid === uid && created.gid === gid) return;
  try {
    fchownSync(descriptor, uid, gid);
  } catch {
    throw messages.failure('cannot-keep-owner', { file, owner: `${uid}:${gid}` });
  }
}

function stage({ change: { file, after }, original, temporary }: Write): void {
  if (after === undefined) return;
  const descriptor = openSync(temporary, 'wx', original ? PRIVATE : AS_UMASK_ALLOWS);
  try {
    writeFileSync(descriptor, after);
    if (!original) return;
    keepOwner(descriptor, file, original);
    // The mode comes last, because a change of owner clears its set-id bits.
    fchmodSync(descriptor, original.mode);
  } finally {
    closeSync(descriptor);
  }
}

function confirm({ change, original }: Write): void {
  confirmUnchanged(change.file, original);
}

function putInPlace({ change: { file, after }, temporary }: Write): void {
  if (after === undefined) unlinkSync(file);
  else renameSync(temporary, file);
}

function forEachFile(writes: readonly Write[], step: (write: Write) => void): void {
  for (const write of writes) {
    onFile('write', write.change.file, () => {
      step(write);
    });
  }
}

/** Takes for granted that the folders are claimed. */
function replaceFiles(writes: readonly Write[]): void {
  const written: Change[] = [];
  try {
    forEachFile(writes, stage);
    forEachFile(writes, confirm);
    forEachFile(writes, (write) => {
      // Thousands of renames take long enough for an editor to save in between.
      confirm(write);
      putInPlace(write);
      written.push(write.change);
    });
  } catch (error) {
    for (const { temporary } of writes.slice(written.length)) removeTemporary(temporary);
    throw written.length > 0 ? new PartlyWritten(written, error) : error;
  }
}

/** Removes the folder and those above it while they are empty, up to `kept`. */
function removeEmptyFolders(folder: string, kept: string): void {
  try {
    for (let current = folder; current !== kept; current = dirname(current)) rmdirSync(current);
  } catch {
    // The first folder that still holds something ends the climb.
  }
}

/** Runs `work` while the folders exist and no other run writes in them. New folders that stay empty go again. */
function withFolders(folders: Iterable<string>, work: () => void): void {
  const claims: string[] = [];
  const created: { folder: string; outermost: string }[] = [];
  try {
    // In one order for all, so that two runs meet in their first common folder, and one of them can go on.
    for (const folder of [...folders].sort()) {
      // The outermost folder that was not there before, if any.
      const outermost = onFile('create', folder, () => mkdirSync(folder, { recursive: true }));
      if (outermost !== undefined) created.push({ folder, outermost });
      claims.push(claimFolder(folder));
    }
    work();
  } finally {
    for (const claim of claims) removeTemporary(claim);
    for (const { folder, outermost } of created.reverse()) removeEmptyFolders(folder, dirname(outermost));
  }
}

function foldersOf(changes: readonly Change[]): Set<string> {
  return new Set(changes.map(({ file }) => dirname(file)));
}

/** Whatever this throws, other than `PartlyWritten`, no file has been changed. */
export function writeChanges(root: string, changes: readonly Change[]): void {
  const writes = changes.map((change, number) => ({
    change,
    original: onFile('write', change.file, () => inspectOriginal(change)),
    temporary: temporaryFile(dirname(change.file), number),
  }));
  withFolders(foldersOf(changes), () => {
    replaceFiles(writes);
  });
  const deletions = changes.filter(({ after }) => after === undefined);
  for (const folder of foldersOf(deletions)) removeEmptyFolders(folder, root);
}

/** Removes what killed runs have left in these folders of the root. */
export function removeLeftovers(root: string, folders: Iterable<string>): void {
  for (const folder of folders) {
    try {
      removeTemporary(claimFolder(folder));
      removeEmptyFolders(folder, root);
    } catch (error) {
      // A folder that is in use or read-only is no reason to fail, unless something has to be written there.
      if (!(error instanceof InputError)) throw error;
    }
  }
}
