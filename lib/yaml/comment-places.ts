/** Where the comments of a text are, and what each is about. A word is a scalar or an alias. */
import { type Comment, commentsInGap, commentText } from './comments';
import { type Extent, extentOf, hasExtent, itemBefore } from './extent';
import { lineEnd, lineStart } from './lines';
import type { Node } from './node';
import { Form, NONE, type ScannedText } from './source';

export interface PlacedComment {
  readonly offset: Comment;
  /** With its `#`. */
  readonly text: string;
  /** The word that it stands beside or above. NONE for one that closes the object. */
  readonly word: number;
  readonly isBeside: boolean;
}

/** The end of a word's share of the line on which a comment beside it stands. For a block scalar, that is its header. */
export function endOnLine(source: ScannedText, word: number): number {
  if (source.form(word) !== Form.BlockScalar) return source.end(word);
  const header = source.text.slice(source.start(word), lineEnd(source.text, source.start(word)));
  return source.start(word) + header.search(/[\s#]|$/);
}

function stretchOf(source: ScannedText, at: number, aboveDash: boolean): Omit<Extent, 'filledEnd'> {
  if (!hasExtent(source, at)) {
    if (!source.isBlockCollection(at)) return { start: source.start(at), end: source.end(at) };
    // The lines below its key.
    return { start: lineEnd(source.text, source.end(at - 1)), end: lineEnd(source.text, source.end(at)) };
  }
  const extent = extentOf(source, at);
  const list = source.parent(at);
  if (!aboveDash || list === NONE || list === 0) return extent;
  const previous = itemBefore(source, at);
  const keyOfList = list - 1;
  return { ...extent, start: previous === undefined ? source.end(keyOfList) : extentOf(source, previous).end };
}

/**
 * The comments in and around a node, in the order of the text.
 * @param aboveDash Takes those above a list item too, where some programs print the comment that opens it.
 */
export function commentsOf(source: ScannedText, at: number, aboveDash = false): PlacedComment[] {
  const { text } = source;
  const { start, end } = stretchOf(source, at, aboveDash);
  if (!text.slice(start, end).includes('#')) return [];

  const found: PlacedComment[] = [];
  let previous = NONE;
  const search = (from: number, to: number, next: number): void => {
    for (const offset of commentsInGap(text, from, to)) {
      const isBeside = previous !== NONE && lineStart(text, offset) <= endOnLine(source, previous);
      found.push({ offset, text: commentText(text, offset).trimEnd(), word: isBeside ? previous : next, isBeside });
    }
  };
  let gapStart = start;
  for (let word = at; word < source.next(at); word++) {
    if (source.isCollection(word)) continue;
    search(gapStart, source.start(word), word);
    previous = word;
    if (source.form(word) === Form.BlockScalar) search(source.start(word), lineEnd(text, source.start(word)), NONE);
    gapStart = source.end(word);
  }
  search(gapStart, end, NONE);
  return found;
}

/** How often each comment is there. */
export function tally(comments: readonly PlacedComment[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { text } of comments) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

/** The comments in and around the text that these documents or list items were read from, and how often each is there. */
export function commentsIn(nodes: readonly Node[]): Map<string, number> {
  return tally(nodes.flatMap(({ source, at }) => (source ? commentsOf(source, at, true) : [])));
}
