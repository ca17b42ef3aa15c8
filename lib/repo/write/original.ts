/** The checks on a file that is about to be replaced, deleted or created. */
import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { actionOf, type Change } from './change';
import { messages } from '../messages';

const OWNER_MAY_WRITE = 0o200;
const STICKY = 0o1000;
const ROOT_USER = 0;

/** Not `ctime`, which moves when another hard link to the file is replaced. */
const SIGNS_OF_CHANGE = ['ino', 'size', 'mtimeMs', 'mode', 'uid', 'gid'] as const;

/** In a sticky folder, such as /tmp, only the owner of the file or of the folder may. */
function mayDelete(file: string, { uid: owner }: Stats): boolean {
  const folder = lstatSync(dirname(file));
  const user = process.geteuid?.() ?? ROOT_USER;
  return !(folder.mode & STICKY) || [ROOT_USER, owner, folder.uid].includes(user);
}

/** Throws unless the file is as it was read and the user may change it. Undefined for a new file. */
export function inspectOriginal(change: Change): Stats | undefined {
  const { file, before } = change;
  const original = lstatSync(file, { throwIfNoEntry: false });
  if (!original && before === undefined) return undefined;
  if (!original?.isFile() || before === undefined) throw messages.failure('changed-since-read', { file });
  // Root could open it all the same.
  if (!(original.mode & OWNER_MAY_WRITE)) throw messages.failure('read-only-file', { file });
  // A rename asks only for the folder's permission. Opening the file for writing has the system judge the file's.
  const current = readFileSync(file, { encoding: 'utf8', flag: 'r+' });
  if (current !== before) throw messages.failure('changed-since-read', { file });
  if (actionOf(change) === 'delete' && !mayDelete(file, original)) {
    throw messages.failure('file-error', { file, verb: 'delete', reason: 'only its owner may, in this folder' });
  }
  return original;
}

/** Throws if the file has been saved, created or removed since `inspectOriginal` returned this for it. */
export function confirmUnchanged(file: string, original: Stats | undefined): void {
  const current = lstatSync(file, { throwIfNoEntry: false });
  const hasChanged = SIGNS_OF_CHANGE.some((sign) => current?.[sign] !== original?.[sign]);
  if (hasChanged) throw messages.failure('changed-since-read', { file });
}
