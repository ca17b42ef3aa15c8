/** Splices for collections that are laid out by indentation. A collection's level is the column of its keys or dashes. */
import { afterEntry, commentText, ownComments, skipDeeperComments } from './comments';
import { type Entry, indicatorEnd, type CollectionEdit } from './entry';
import {
  column,
  indentation,
  lineBreak,
  lineEnd,
  lineStart,
  nextLine,
  skipSpaces,
  skipSpacesBack,
  skipTrivia,
  startsLine,
} from './lines';
import { type Node, Scalar } from './node';
import { blockEntry, blockValue, blockValueAfterComments, type NewEntry } from './render';
import { Form, NONE, type ScannedText } from './source';
import { deletion, insertion, type Splice } from './splice';
import { blockStyle } from './style';

const BLANK_LINES = /(?:[ \t]*(?:\r\n?|\n))*/y;
const BLOCK_SCALAR_HEADER = /[|>][\d+-]*/y;

/** What a sticky pattern matches at the offset. */
function matchAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? '';
}

function levelOf(source: ScannedText, collection: number): number {
  return column(source.text, source.start(collection));
}

function joinLines(lines: readonly string[], indent: number, eol: string): string {
  const prefix = ' '.repeat(indent);
  let joined = '';
  for (const line of lines) joined += line === '' ? eol : prefix + line + eol;
  return joined;
}

/** Whether the line that starts here is a comment at this level, with no entry at that level after it. */
function isClosingComment(text: string, line: number, level: number): boolean {
  const first = skipSpaces(text, line);
  if (text[first] !== '#' || first - line !== level) return false;
  const following = skipTrivia(text, first);
  return following === text.length || column(text, following) < level || text.startsWith('---', following);
}

/** From the line after an entry, skips the comments that follow directly and end the collection. */
function skipClosingComments(text: string, offset: number, level: number): number {
  let end = offset;
  while (isClosingComment(text, end, level)) end = skipDeeperComments(text, nextLine(text, end), level);
  return end;
}

/**
 * Deletes the comments at a collection's own level that follow its last entry:
 *
 *     - a: 1
 *         # belongs to a, and stays
 *       # closes the map, and goes
 */
export function closingComments(source: ScannedText, collection: number): Splice[] {
  const level = levelOf(source, collection);
  const start = afterEntry(source.text, source.end(collection), level);
  const end = skipClosingComments(source.text, start, level);
  if (end === start) return [];
  const blanks = harmfulBlanks(source, collection, source.next(collection), end);
  return blanks ? [deletion(start, end), blanks] : [deletion(start, end)];
}

/**
 * A block scalar that ends a text without a line break must not gain one from lines that are put after it. So with
 * `b: 2` added, `a: |\n  x` becomes `a: |-\n  x\nb: 2\n`. A last line that is mere indentation goes instead:
 * `a: |+\n  x\n  ` becomes `a: |+\n  x\nb: 2\n`. Undefined for a text that ends in any other way.
 */
export function chompLastScalar(source: ScannedText): Splice | undefined {
  const last = source.size - 1;
  if (source.form(last) !== Form.BlockScalar || !source.endsUnterminated(last)) return undefined;
  const { text } = source;
  const end = source.end(last);
  const endsWithIndentation = startsLine(text, end) && !/[ \t]$/.test(source.scalarText(last));
  if (endsWithIndentation) return deletion(lineStart(text, end), text.length);
  const start = source.start(last);
  const header = matchAt(BLOCK_SCALAR_HEADER, text, start);
  return { start, end: start + header.length, text: `${header.replace(/[+-]/, '')}-` };
}

/**
 * Deletes the blank lines after removed text if they could become part of a block scalar before it. Without `b`,
 * `a: |+\n  x\nb: 1\n\nc: 2` becomes `a: |+\n  x\nc: 2`.
 * @param upTo The collection's nodes before this one are searched for such a scalar.
 * @param offset Where the removed text ends.
 */
function harmfulBlanks(source: ScannedText, collection: number, upTo: number, offset: number): Splice | undefined {
  const { text } = source;
  const blanks = matchAt(BLANK_LINES, text, offset);
  if (blanks === '') return undefined;
  const holdSpaces = /[ \t]/.test(blanks);
  for (let node = collection; node < upTo; node++) {
    if (source.form(node) !== Form.BlockScalar) continue;
    const keepsBlanks = matchAt(BLOCK_SCALAR_HEADER, text, source.start(node)).includes('+');
    if (holdSpaces || keepsBlanks) return deletion(offset, offset + blanks.length);
  }
  return undefined;
}

function skipWhiteSpace(text: string, offset: number): number {
  let at = offset;
  while (/\s/.test(text.charAt(at))) at++;
  return at;
}

/**
 * The comments that a removed entry leaves stand at its level, since any deeper they would belong to the entry above.
 * kpt would give them to the next key, or to the last key of a map above, and drop them if that is an annotation of its
 * own. A blank line prevents it: `labels: # why\n  a: b\nannotations:` becomes `# why\n\nannotations:`.
 */
function leftCommentLines(source: ScannedText, entry: Entry, level: number, lastKept: Entry | undefined): string {
  const { text } = source;
  const { leftComments = [] } = entry;
  if (leftComments.length === 0) return '';
  const wouldJoinKey =
    lastKept !== undefined && (entry.start < lastKept.start || source.isBlockCollection(lastKept.value));
  const hasBlankLine = matchAt(BLANK_LINES, text, afterEntry(text, entry.end, level)) !== '';
  // The comments of a merge are about the keys that take its place.
  const needsBlankLine = wouldJoinKey && !hasBlankLine && !source.isMergeKey(entry.key);
  return joinLines(needsBlankLine ? [...leftComments, ''] : leftComments, level, lineBreak(text, entry.end));
}

function removals(source: ScannedText, { collection, entries }: CollectionEdit): Splice[] {
  const { text } = source;
  const level = levelOf(source, collection);
  const splices: Splice[] = [];
  const lastKept = entries.findLast((entry) => !entry.removed);
  let movedBesideDash = NONE;
  for (const entry of entries) {
    if (!entry.removed) continue;
    const end = afterEntry(text, entry.end, level);
    const comments = leftCommentLines(source, entry, level, lastKept);
    if (!startsLine(text, entry.start) || entry.start === movedBesideDash) {
      // The entry shares its line with a dash, so what follows moves up: `- a: 1\n  b: 2` becomes `- b: 2`.
      movedBesideDash = skipWhiteSpace(text, end);
      const commentsBesideDash = (comments + ' '.repeat(level)).slice(level);
      splices.push({ start: entry.start, end: movedBesideDash, text: commentsBesideDash });
    } else {
      splices.push({ start: lineStart(text, entry.start), end, text: comments });
      // The blank lines get a splice of their own, because an outer collection may put new entries before them.
      const blanks = harmfulBlanks(source, collection, entry.value, end);
      if (blanks) splices.push(blanks);
    }
  }
  return splices;
}

/**
 * Whole lines for new entries, indented to the collection's level.
 * @param beside An offset on the line whose kind of line break to use.
 * @param before The start of the line that will follow.
 */
function renderEntries(
  source: ScannedText,
  collection: number,
  newEntries: readonly NewEntry[],
  beside: number,
  before: number,
): string {
  const style = blockStyle(source, collection, before);
  const level = levelOf(source, collection);
  const eol = lineBreak(source.text, beside);
  let rendered = '';
  for (const newEntry of newEntries) rendered += joinLines(blockEntry(newEntry, style), level, eol);
  return rendered;
}

/**
 * Puts new entries after an entry and its comments, and after those that close the collection.
 * @param entryEnd Where the value of that entry ends.
 */
export function insertAfter(
  source: ScannedText,
  collection: number,
  entryEnd: number,
  newEntries: readonly NewEntry[],
): Splice {
  const { text } = source;
  const level = levelOf(source, collection);
  const offset = skipClosingComments(text, afterEntry(text, entryEnd, level), level);
  return insertion(offset, renderEntries(source, collection, newEntries, entryEnd, offset));
}

/** The new entries take the entry's place on its line, which may be beside a dash, and the entry is indented anew. */
function insertBefore(source: ScannedText, collection: number, entry: Entry, newEntries: readonly NewEntry[]): Splice {
  const level = levelOf(source, collection);
  const lines = renderEntries(source, collection, newEntries, entry.end, entry.start);
  return insertion(entry.start, lines.slice(level) + ' '.repeat(level));
}

/** Removes and adds the entries of a block collection as the edit says. */
export function editBlock(source: ScannedText, edit: CollectionEdit): Splice[] {
  const { collection, entries, leading } = edit;
  const splices = removals(source, edit);
  const firstKept = entries.find((entry) => !entry.removed);
  if (firstKept && leading.length > 0) splices.push(insertBefore(source, collection, firstKept, leading));
  for (const { added, end } of entries) {
    if (added) splices.push(insertAfter(source, collection, end, added));
  }
  return splices;
}

/** Where the old value's share of the line with the colon or dash ends: before a comment, if the line has one. */
function oldHeadEnd(source: ScannedText, value: number, indicator: number): number {
  const { text } = source;
  const firstLineEnd = lineEnd(text, indicator);
  // A string or a bracket that opens on this line runs on, so a `#` here is inside the value.
  const opensOnFirstLine = source.start(value) < firstLineEnd && source.form(value) !== Form.BlockScalar;
  if (opensOnFirstLine) return firstLineEnd;
  const comment = text.slice(indicator, firstLineEnd).search(/\s#/);
  return comment < 0 ? firstLineEnd : skipSpacesBack(text, indicator + comment);
}

/** Replaces a value that ends on the line of its colon or dash, and keeps the spacing around it. */
function replaceHead(source: ScannedText, entry: Entry, indicator: number, head: string): Splice {
  const oldStart = source.outerStart(entry.value);
  const keepsSpacing = head !== '' && oldStart > indicator;
  return { start: keepsSpacing ? oldStart : indicator, end: entry.end, text: keepsSpacing ? head : spaced(head) };
}

function spaced(head: string): string {
  return head === '' ? '' : ` ${head}`;
}

/** The key in `? a` has no colon yet, and gets one on a line of its own. */
function giveFirstValue(source: ScannedText, entry: Entry, value: Node): Splice {
  const { text } = source;
  const lineAfter = nextLine(text, entry.end);
  const [head = '', ...body] = blockValue(value, ':', blockStyle(source, source.parent(entry.value), lineAfter));
  const lines = [`:${spaced(head)}`, ...body];
  return insertion(lineAfter, joinLines(lines, column(text, entry.start), lineBreak(text, entry.end)));
}

/**
 * Gives an entry of a block collection another value. A value has a head, on the line of the colon or dash, and a body
 * on the lines below. Each is replaced by itself, so a comment between them stays: `a: 1 # why` becomes
 * `a: # why\n  b: 2`. The old value's own comments stay too, above the new body, where none of its entries owns them.
 */
export function replaceInBlock(source: ScannedText, entry: Entry, value: Node): Splice[] {
  const { text } = source;
  const indicator = indicatorEnd(source, entry);
  if (indicator === undefined) return [giveFirstValue(source, entry, value)];

  const old = entry.value;
  const level = column(text, entry.start);
  const eol = lineBreak(text, entry.end);
  const secondLine = nextLine(text, indicator);
  const lineAfter = nextLine(text, entry.end);
  const belowComments = afterEntry(text, entry.end, level);
  const hadBody = entry.end >= secondLine || source.form(old) === Form.BlockScalar;
  const headEnd = hadBody ? oldHeadEnd(source, old, indicator) : entry.end;
  const kept = hadBody ? ownComments(source, old, value, Math.min(source.start(old), secondLine), lineAfter) : [];

  // A block scalar's header may have a comment beside it, but a first key beside a dash would take it for its own.
  const hasCommentBeside = text[skipSpaces(text, headEnd)] === '#' && !(value instanceof Scalar);
  const hasComments = hasCommentBeside || kept.length > 0 || belowComments > lineAfter;
  const render = hasComments ? blockValueAfterComments : blockValue;
  const style = blockStyle(source, source.parent(old), belowComments);
  const [head = '', ...bodyLines] = render(value, entry.key === NONE ? '-' : ':', style);
  const newBody = insertion(belowComments, joinLines(bodyLines, level, eol));
  if (!hadBody) return [replaceHead(source, entry, indicator, head), newBody];

  const keptLines = kept.map((comment) => indentation(text, comment) + commentText(text, comment));
  return [
    { start: indicator, end: headEnd, text: spaced(head) },
    { start: secondLine, end: lineAfter, text: joinLines(keptLines, 0, eol) },
    newBody,
  ];
}
