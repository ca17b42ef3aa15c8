/** Keeps stdin for the script that has started this process, and may read on. Only Linux has the means. */
import { spawn } from 'node:child_process';
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  mkdtempSync,
  openSync,
  readlinkSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Taken } from '../krm/peek';
import { PIPE_BYTES, STDIN } from '../krm/stdio';

/** Opened for writing, this is the other end of a pipe. */
const OWN_STDIN = '/proc/self/fd/0';

/** A terminal is neither of these, and nor is a pipe on Windows, where a read of an idle one would block. */
export function kindOfStdin(): 'file' | 'pipe' | 'socket' | undefined {
  const stdin = fstatSync(STDIN);
  if (stdin.isFile()) return 'file';
  if (process.platform === 'win32') return undefined;
  if (stdin.isFIFO()) return 'pipe';
  return stdin.isSocket() ? 'socket' : undefined;
}

/** Undefined where the system does not tell. */
export function parentSharesStdin(): boolean | undefined {
  try {
    return readlinkSync(`/proc/${process.ppid}/fd/0`) === readlinkSync(OWN_STDIN);
  } catch {
    return undefined;
  }
}

/** For a stdin that is a pipe. It may be another user's. */
export function canPutBack(): boolean {
  try {
    accessSync(OWN_STDIN, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function writeAtOnce(bytes: Buffer): boolean {
  const pipe = openSync(OWN_STDIN, constants.O_WRONLY | constants.O_NONBLOCK);
  try {
    return writeSync(pipe, bytes) === bytes.length;
  } finally {
    closeSync(pipe);
  }
}

/** `cat` takes the place of the writer. It ends when all is read, or the last reader has gone. */
function writeInBackground(bytes: Buffer): boolean {
  const folder = mkdtempSync(join(tmpdir(), 'truce-'));
  try {
    const file = join(folder, 'stdin');
    writeFileSync(file, bytes);
    const ends = [openSync(file, 'r'), openSync(OWN_STDIN, constants.O_WRONLY)];
    const writer = spawn('cat', { stdio: [...ends, 'ignore'] });
    // A failure to start shows in the missing pid.
    writer.on('error', () => undefined).unref();
    for (const end of ends) closeSync(end);
    return writer.pid !== undefined;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Returns whether the next reader of the pipe will get those bytes. */
export function putBack({ bytes, isAll }: Taken): boolean {
  try {
    if (bytes.length <= PIPE_BYTES) return writeAtOnce(bytes);
    // A writer that is still at work would mix its text with this.
    return isAll && writeInBackground(bytes);
  } catch {
    return false;
  }
}
