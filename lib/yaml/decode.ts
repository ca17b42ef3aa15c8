import { getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';

/** A backslash that ends a line, with the white space after it. An escaped one is matched too, so that it ends none. */
const ESCAPED_BREAK = /\\(?:\\|[\r\n][ \t\r\n]*)/g;

function blankLinesAsEscapes(escape: string): string {
  const lineBreaks = escape.match(/\r\n?|\n/g);
  return lineBreaks ? '\\n'.repeat(lineBreaks.length - 1) : escape;
}

/**
 * A scalar's characters. js-yaml drops the blank lines after an escaped line break, where YAML and kubectl read a line
 * feed for each. So it is given the right side in place of the left:
 *
 *     "a\        "a\nb"
 *
 *       b"
 */
export function decodeScalar(text: string, event: ScalarEvent): string {
  if (event.style !== SCALAR_STYLE.DOUBLE_QUOTED) return getScalarValue(text, event);
  const content = text.slice(event.valueStart, event.valueEnd).replace(ESCAPED_BREAK, blankLinesAsEscapes);
  return getScalarValue(content, { ...event, valueStart: 0, valueEnd: content.length });
}
