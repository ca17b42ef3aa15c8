/** Offsets and lines in YAML text. Every function here expects text that ends with a line break. */

const BOM = 0xfeff;
const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const HASH = 0x23;

function isBreak(code: number): boolean {
  return code === LF || code === CR;
}

function isSpace(code: number): boolean {
  return code === SPACE || code === TAB;
}

/** A byte order mark is not part of the line that it stands before. */
export function lineStart(text: string, offset: number): number {
  let at = offset;
  while (at > 0 && !isBreak(text.charCodeAt(at - 1))) at--;
  return at < offset && text.charCodeAt(at) === BOM ? at + 1 : at;
}

/** The offset of the line break that ends the line. */
export function lineEnd(text: string, offset: number): number {
  let at = offset;
  while (at < text.length && !isBreak(text.charCodeAt(at))) at++;
  return at;
}

/** The start of the next line, or the end of the text. */
export function nextLine(text: string, offset: number): number {
  const end = lineEnd(text, offset);
  if (end === text.length) return end;
  const isCrLf = text.charCodeAt(end) === CR && text[end + 1] === '\n';
  return end + (isCrLf ? 2 : 1);
}

/** The start of the line before the one that starts at `line`. */
export function previousLine(text: string, line: number): number {
  const lineBreakLength = text.startsWith('\r\n', line - 2) ? 2 : 1;
  return lineStart(text, line - lineBreakLength);
}

/** The line break that this line uses. */
export function lineBreak(text: string, offset: number): string {
  return text.slice(lineEnd(text, offset), nextLine(text, offset)) || '\n';
}

/** Counts from 0. */
export function column(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

export function skipSpaces(text: string, offset: number): number {
  let at = offset;
  while (isSpace(text.charCodeAt(at))) at++;
  return at;
}

export function skipSpacesBack(text: string, offset: number): number {
  let at = offset;
  while (isSpace(text.charCodeAt(at - 1))) at--;
  return at;
}

/** Skips white space, line breaks and comments. */
export function skipTrivia(text: string, offset: number): number {
  for (let at = offset; ; at++) {
    const code = text.charCodeAt(at);
    if (code === HASH) at = lineEnd(text, at);
    else if (!isSpace(code) && !isBreak(code)) return Math.min(at, text.length);
  }
}

/** The white space that starts the line at `offset`. */
export function indentation(text: string, offset: number): string {
  const start = lineStart(text, offset);
  return text.slice(start, skipSpaces(text, start));
}

/** Whether only white space comes before the offset on its line. */
export function startsLine(text: string, offset: number): boolean {
  const at = skipSpacesBack(text, offset);
  return at === 0 || isBreak(text.charCodeAt(at - 1)) || text.charCodeAt(at - 1) === BOM;
}

/** Whether only white space or a comment comes after the offset on its line. */
export function endsLine(text: string, offset: number): boolean {
  const code = text.charCodeAt(skipSpaces(text, offset));
  return isBreak(code) || code === HASH;
}

export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Turns offsets into one-based positions, scanning the text once. */
export function positionFinder(text: string): (offset: number) => Position {
  const starts = [0];
  for (let at = nextLine(text, 0); at < text.length; at = nextLine(text, at)) starts.push(at);
  return (offset) => {
    const line = countUpTo(starts, offset);
    return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
  };
}

/** How many numbers of an ascending list are at most `limit`. */
export function countUpTo(sorted: readonly number[], limit: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((sorted[middle] ?? Infinity) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
