/** Text has to be UTF-8. This says what is wrong with bytes that are not. */
import { isUtf8 } from 'node:buffer';

interface EncodingFault {
  readonly reason: string;
  readonly line: number;
}

/** The encoding of text that is UTF-16: it starts with a byte order mark, or with an ASCII character and a zero. */
export function utf16Encoding([first, second]: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return undefined;
}

function firstInvalidLine(bytes: Buffer): number {
  let start = 0;
  for (let line = 1; ; line++) {
    const lineBreak = bytes.indexOf('\n', start);
    if (lineBreak < 0 || !isUtf8(bytes.subarray(start, lineBreak))) return line;
    start = lineBreak + 1;
  }
}

export function encodingFault(bytes: Buffer): EncodingFault | undefined {
  const utf16 = utf16Encoding(bytes);
  if (utf16) return { reason: `the text is encoded as ${utf16.toUpperCase()}; save it as UTF-8`, line: 1 };
  if (isUtf8(bytes)) return undefined;
  return { reason: 'the text is not valid UTF-8; save it as UTF-8', line: firstInvalidLine(bytes) };
}
