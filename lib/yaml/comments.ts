/**
 * Which comments outlive an edit. A comment beside an entry, inside it, or indented below it is that entry's, and goes
 * when the entry is removed. Any other comment in a map or list is the collection's own, and outlives all its entries.
 */
import { endWithComma, type Entry, isBarePair, ownsItsLines, readEntries } from './entry';
import { column, lineEnd, nextLine, skipSpaces, startsLine } from './lines';
import { Mapping, type Node } from './node';
import { NONE, type ScannedText, Trait } from './source';

/** The offset of a comment's `#`. */
export type Comment = number;

export function commentText(text: string, comment: Comment): string {
  return text.slice(comment, lineEnd(text, comment));
}

/** From the start of a line, skips the comments that are indented deeper than `level` and blank lines between them. */
export function skipDeeperComments(text: string, offset: number, level: number): number {
  let end = offset;
  for (let line = offset; line < text.length; line = nextLine(text, line)) {
    const first = skipSpaces(text, line);
    const char = text[first];
    if (char === '\n' || char === '\r') continue;
    if (char !== '#' || first - line <= level) break;
    end = nextLine(text, line);
  }
  return end;
}

/** The start of the line after an entry and its own comments, which are those indented deeper than it. */
export function afterEntry(text: string, entryEnd: number, level: number): number {
  return skipDeeperComments(text, nextLine(text, entryEnd), level);
}

/** Where the text ends that goes when an entry is removed. */
function endWithComments(source: ScannedText, entry: Entry): number {
  const { text } = source;
  const collection = source.parent(entry.value);
  if (!source.has(collection, Trait.Flow)) return afterEntry(text, entry.end, column(text, source.start(collection)));
  const end = endWithComma(text, entry);
  return ownsItsLines(text, entry) ? nextLine(text, end) : end;
}

/** Anchors and tags are matched too, because they may hold a `#`. */
const PROPERTY_OR_COMMENT = /[&!]\S*|#[^\r\n]*/g;

/** The comments in a stretch of text that has no scalar in it. */
export function commentsInGap(text: string, start: number, end: number): Comment[] {
  const gap = text.slice(start, end);
  if (!gap.includes('#')) return [];
  const matches = [...gap.matchAll(PROPERTY_OR_COMMENT)];
  return matches.filter(([match]) => match.startsWith('#')).map(({ index }) => start + index);
}

/**
 * The comments that stay when the text of a value goes: all but those of its entries.
 * @param successor What becomes of the value. It knows which of the entries were pruned.
 * @param start Together with `end`, the stretch to look in. It holds the value, and no other.
 */
export function ownComments(
  source: ScannedText,
  at: number,
  successor: Node | undefined,
  start: number,
  end: number,
): Comment[] {
  const { text } = source;
  if (!text.slice(start, end).includes('#')) return [];
  if (!source.isCollection(at) || isBarePair(source, at)) {
    return [...commentsInGap(text, start, source.start(at)), ...commentsInGap(text, source.end(at), end)];
  }
  const found: Comment[][] = [];
  let gapStart = start;
  for (const entry of readEntries(source, at)) {
    found.push(commentsInGap(text, gapStart, entry.start), commentsLeftBy(source, entry, successor));
    gapStart = endWithComments(source, entry);
  }
  found.push(commentsInGap(text, gapStart, end));
  return found.flat().filter((comment) => comment < end);
}

/**
 * The comments that stay although they are in the text of a removed entry. Nobody asked to remove a pruned map or
 * list, nor a merge that is written out, so they leave their own.
 * @param successor What becomes of the collection that holds the entry.
 */
function commentsLeftBy(source: ScannedText, entry: Entry, successor: Node | undefined): Comment[] {
  const { text } = source;
  const { key, value } = entry;
  const pruned = key !== NONE && successor instanceof Mapping ? successor.pruned?.get(source.keyText(key)) : undefined;
  const isMerge = key !== NONE && source.isMergeKey(key);
  if (pruned || isMerge) return ownComments(source, value, pruned, source.end(key), endWithComments(source, entry));
  if (!source.has(source.parent(value), Trait.Flow)) return [];
  // Where commas start the lines, a comment above one is about the entry that follows.
  const beforeComma = commentsInGap(text, entry.end, endWithComma(text, entry));
  return beforeComma.filter((comment) => startsLine(text, comment));
}

/**
 * Plans the removal of an entry, and notes the comments that it leaves.
 * @param successor What becomes of the collection that holds the entry.
 */
export function markRemoved(source: ScannedText, entry: Entry, successor: Node): void {
  entry.removed = true;
  entry.leftComments = commentsLeftBy(source, entry, successor).map((comment) => commentText(source.text, comment));
}
