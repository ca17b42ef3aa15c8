/** Looks at what waits on stdin, for a command that does not read it and must neither hang on it nor use it up. */
import { closeSync, constants, fstatSync, openSync, readSync, type Stats, writeSync } from 'node:fs';
import { systemCodeOf } from './error';
import { isTerminal, PIPE_BYTES, sleep, STDIN, STDOUT } from './stdio';

/** How long a writer has, from the start of this process. An idle pipe delays a run by no more than this. */
const PATIENCE_SECONDS = 0.5;
const RETRY_MS = 5;

export interface Peek {
  readonly text: string;
  /** Whether the next reader of stdin will miss something. */
  readonly isUsedUp: boolean;
}

const NOTHING: Peek = { text: '', isUsedUp: false };

/** Empty at the end of the input, and undefined while the writer is silent. */
function readWaiting(): Buffer | undefined {
  const buffer = Buffer.allocUnsafe(PIPE_BYTES);
  try {
    return buffer.subarray(0, readSync(STDIN, buffer));
  } catch (error) {
    return systemCodeOf(error) === 'EAGAIN' ? undefined : Buffer.alloc(0);
  }
}

/** Takes all that waits, since what is put back would queue behind any rest. It gives up on more than a pipe holds. */
function drain(isEnough: (text: string) => boolean): Buffer {
  // Node makes stdin non-blocking when it sets up this stream, and undoes that at exit.
  process.stdin.pause();
  let taken = Buffer.alloc(0);
  while (taken.length <= PIPE_BYTES) {
    const bytes = readWaiting();
    if (bytes?.length === 0) break;
    if (bytes) taken = Buffer.concat([taken, bytes]);
    else if (isEnough(taken.toString()) || process.uptime() > PATIENCE_SECONDS) break;
    else sleep(RETRY_MS);
  }
  return taken;
}

/** Only Linux lets the reader of a pipe open its other end. */
function takesBack(stdin: Stats): boolean {
  return process.platform === 'linux' && stdin.isFIFO();
}

/** Returns whether the bytes are in the pipe again. */
function putBack(bytes: Buffer): boolean {
  if (bytes.length > PIPE_BYTES) return false;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(`/proc/self/fd/${STDIN}`, constants.O_WRONLY | constants.O_NONBLOCK);
    return writeSync(descriptor, bytes) === bytes.length;
  } catch {
    // The pipe may be another user's, or full again.
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A read at a position leaves the file's offset where it is. */
function peekAtFile(): Peek {
  const buffer = Buffer.allocUnsafe(PIPE_BYTES);
  const size = readSync(STDIN, buffer, 0, buffer.length, 0);
  return { text: buffer.toString('utf8', 0, size), isUsedUp: false };
}

/** The start of stdin. `isEnough` says whether a text will do, when its writer pauses. */
export function peekAtStdin(isEnough: (text: string) => boolean): Peek {
  const stdin = fstatSync(STDIN);
  if (stdin.isFile()) return peekAtFile();
  // On Windows, a read of an idle pipe would block.
  const isPipe = (stdin.isFIFO() || stdin.isSocket()) && process.platform !== 'win32';
  // Using up the input is worth it only where a program may take the output for an answer.
  if (!isPipe || (!takesBack(stdin) && isTerminal(STDOUT))) return NOTHING;
  const bytes = drain(isEnough);
  if (bytes.length === 0) return NOTHING;
  const isBack = takesBack(stdin) && putBack(bytes);
  return { text: bytes.toString(), isUsedUp: !isBack };
}
