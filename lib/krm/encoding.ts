import { isUtf8 } from 'node:buffer';
import { messages } from './messages';

/** Throws an InputError unless the bytes are UTF-8 text, which has no zeros. Without `file` they came on stdin. */
export function decodeText(bytes: Buffer, file?: string): string {
  const text = bytes.toString();
  if (isUtf8(bytes) && !bytes.includes(0)) return text;
  // Each byte that is not UTF-8 has become U+FFFD.
  const line = text.slice(0, text.search(/[\0\uFFFD]/)).split('\n').length;
  throw file === undefined
    ? messages.failure('input-not-utf8', { lineNumber: line })
    : messages.failure('not-utf8', { file, line });
}
