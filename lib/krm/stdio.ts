/** Blocking reads and writes. They start faster than streams, and a write has drained when it returns. */
import { fstatSync, readSync, writeSync } from 'node:fs';
import type * as Tty from 'node:tty';
import { decodeText } from './encoding';
import { systemCodeOf } from './error';
import { messages } from './messages';

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

const MAX_INPUT_MIB = 128;
export const MAX_INPUT_BYTES = MAX_INPUT_MIB * 2 ** 20;
export const MAX_INPUT_TEXT = `${MAX_INPUT_MIB} MiB`;

/** What a pipe holds. */
export const PIPE_BYTES = 64 * 1024;
const RETRY_MS = 1;

export function isTerminal(descriptor: number): boolean {
  // Loading `tty` loads all of `net`, so it waits until a terminal is likely.
  return fstatSync(descriptor).isCharacterDevice() && (require('node:tty') as typeof Tty).isatty(descriptor);
}

export function sleep(milliseconds: number): void {
  const neverChanged = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  Atomics.wait(neverChanged, 0, 0, milliseconds);
}

/** A descriptor that the parent left non-blocking says "try again" instead of waiting. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (systemCodeOf(error) === 'EOF') return 0;
      if (systemCodeOf(error) !== 'EAGAIN') throw error;
      sleep(RETRY_MS);
    }
  }
}

export function write(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) done += patiently(() => writeSync(descriptor, bytes, done));
}

/** Reads to the end of a file or a pipe, but no further than `limit` bytes. */
export function readAtMost(descriptor: number, limit: number): Buffer {
  // The spare byte lets the read that finds the end of a file happen without growing.
  const expectedSize = Math.max(fstatSync(descriptor).size + 1, PIPE_BYTES);
  let buffer = Buffer.allocUnsafe(Math.min(expectedSize, limit));
  let size = 0;
  while (size < limit) {
    if (size === buffer.length) buffer = Buffer.concat([buffer], Math.min(size * 2, limit));
    const received = patiently(() => readSync(descriptor, buffer, size, buffer.length - size, null));
    if (received === 0) break;
    size += received;
  }
  return buffer.subarray(0, size);
}

/** For input whose size shows only in reading it, as a pipe's does. `read` gives at most that many bytes. */
export function readWithinLimit(read: (limit: number) => Buffer, file?: string): Buffer {
  const bytes = read(MAX_INPUT_BYTES + 1);
  if (bytes.length > MAX_INPUT_BYTES) throw messages.failure('input-too-large', { file, limit: MAX_INPUT_TEXT });
  return bytes;
}

export function readStdin(): string {
  return decodeText(readWithinLimit((limit) => readAtMost(STDIN, limit)));
}
