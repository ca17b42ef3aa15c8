/** Blocking reads and writes. They start faster than streams, and a write has drained when it returns. */
import { isUtf8 } from 'node:buffer';
import { fstatSync, readSync, writeSync } from 'node:fs';
import type * as Tty from 'node:tty';
import { codeOf, InputError } from './error';

export const [STDIN, STDOUT, STDERR] = [0, 1, 2];

export const MAX_INPUT_BYTES = 128 * 2 ** 20;
export const TOO_LARGE = `larger than the limit of ${MAX_INPUT_BYTES >> 20} MiB`;

const PIPE_BYTES = 64 * 1024;

export function isTerminal(descriptor: number): boolean {
  // Loading `tty` loads all of `net`, so it waits until a terminal is likely.
  return fstatSync(descriptor).isCharacterDevice() && (require('node:tty') as typeof Tty).isatty(descriptor);
}

/** A descriptor that the parent left non-blocking says "try again" instead of waiting. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === 'EOF') return 0;
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function write(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) done += patiently(() => writeSync(descriptor, bytes, done));
}

/** The encoding of text that is UTF-16, with or without a byte order mark. */
export function utf16Encoding(bytes: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : undefined;
}

/** Says what keeps the bytes from being UTF-8 text, and on which line. */
export function encodingFault(bytes: Buffer): { reason: string; line: number } | undefined {
  const utf16 = utf16Encoding(bytes);
  if (utf16) return { reason: `the text is encoded as ${utf16.toUpperCase()}; save it as UTF-8`, line: 1 };
  if (isUtf8(bytes)) return undefined;
  for (let [start, line] = [0, 1]; ; line++) {
    const end = bytes.indexOf('\n', start) + 1 || bytes.length;
    if (!isUtf8(bytes.subarray(start, end))) return { reason: 'the text is not valid UTF-8; save it as UTF-8', line };
    start = end;
  }
}

export function readStdin(): string {
  // The spare byte lets the read that finds the end of a file happen without growing.
  let buffer = Buffer.allocUnsafe(Math.min(MAX_INPUT_BYTES, Math.max(fstatSync(STDIN).size, PIPE_BYTES)) + 1);
  let size = 0;
  for (let got = 1; got > 0; size += got) {
    if (size > MAX_INPUT_BYTES) throw new InputError(`the input is ${TOO_LARGE}`);
    if (size === buffer.length) buffer = Buffer.concat([buffer], Math.min(MAX_INPUT_BYTES + 1, size * 2));
    got = patiently(() => readSync(STDIN, buffer, size, buffer.length - size, null));
  }
  const bytes = buffer.subarray(0, size);
  const fault = encodingFault(bytes);
  if (fault) throw new InputError(`cannot read the input: line ${fault.line}: ${fault.reason}`);
  return bytes.toString();
}
