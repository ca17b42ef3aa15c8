/** Reads the start of stdin, for a command that takes no input and must not hang on it. */
import { readSync } from 'node:fs';
import { systemCodeOf } from './error';
import { MAX_INPUT_BYTES, PIPE_BYTES, sleep, STDIN } from './stdio';

const RETRY_MS = 5;

/** How long a writer that has filled the pipe gets to finish. */
const SECONDS_TO_FINISH = 2;

export interface Taken {
  readonly bytes: Buffer;
  /** Whether the writer has finished. */
  readonly isAll: boolean;
}

/** A read at a position leaves the file's offset where it is. */
export function peekAtFile(): Buffer {
  const buffer = Buffer.allocUnsafe(PIPE_BYTES);
  return buffer.subarray(0, readSync(STDIN, buffer, 0, buffer.length, 0));
}

/** Empty at the end of the input, and undefined while the writer is silent. */
function readWaiting(): Buffer | undefined {
  const buffer = Buffer.allocUnsafe(PIPE_BYTES);
  try {
    return Buffer.from(buffer.subarray(0, readSync(STDIN, buffer)));
  } catch (error) {
    return systemCodeOf(error) === 'EAGAIN' ? undefined : Buffer.alloc(0);
  }
}

/**
 * Takes all that waits in a pipe, since what is put back would queue behind any rest. `waitsAfter` says whether to wait
 * for a writer that is silent after that text.
 */
export function takeFromPipe(waitsAfter: (text: string) => boolean): Taken {
  // Node makes stdin non-blocking when it sets up this stream, and undoes that at exit.
  process.stdin.pause();
  const deadline = process.uptime() + SECONDS_TO_FINISH;
  const pieces: Buffer[] = [];
  let size = 0;
  while (size < MAX_INPUT_BYTES && process.uptime() < deadline) {
    const piece = readWaiting();
    if (piece?.length === 0) return { bytes: Buffer.concat(pieces), isAll: true };
    if (piece) {
      pieces.push(piece);
      size += piece.length;
      continue;
    }
    // The writer of that much may only have been waiting for room, and is about to go on.
    const mayHaveBeenFull = size > PIPE_BYTES / 2;
    if (!mayHaveBeenFull && !waitsAfter(Buffer.concat(pieces).toString())) break;
    sleep(RETRY_MS);
  }
  return { bytes: Buffer.concat(pieces), isAll: false };
}
