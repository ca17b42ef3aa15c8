/** The stretch of a text that belongs to one object: a document, or an item of a block list. */
import { skipDeeperComments } from './comments';
import { column, lineEnd, lineStart, nextLine, previousLine, skipSpaces, skipTrivia, startsLine } from './lines';
import { Form, NONE, type ScannedText } from './source';
import { applySplices, inTextOrder, setCommentsApart, type Splice } from './splice';

export interface Extent {
  readonly start: number;
  /** At the start of a line. */
  readonly end: number;
  /** Where the blank lines start with which it ends. */
  readonly filledEnd: number;
}

/** From the start of a line, goes up over blank lines and comments. */
function skipTriviaAbove(text: string, offset: number): number {
  let start = offset;
  while (/[\r\n]/.test(text.charAt(start - 1))) {
    const above = previousLine(text, start);
    if (!/[#\r\n]/.test(text.charAt(skipSpaces(text, above)))) break;
    start = above;
  }
  return start;
}

function skipBlankLines(text: string, offset: number): number {
  let end = offset;
  while (end < text.length && skipSpaces(text, end) === lineEnd(text, end)) end = nextLine(text, end);
  return end;
}

/** Undefined for the first of its list. */
export function itemBefore(source: ScannedText, item: number): number | undefined {
  const list = source.parent(item);
  let previous = item - 1;
  if (previous === list) return undefined;
  while (source.parent(previous) !== list) previous = source.parent(previous);
  return previous;
}

function dashOf(source: ScannedText, item: number): number {
  const previous = itemBefore(source, item);
  return previous === undefined ? source.start(source.parent(item)) : skipTrivia(source.text, source.end(previous));
}

/** Whether the node has lines of its own. An item between brackets may share them with others. */
export function hasExtent(source: ScannedText, at: number): boolean {
  const parent = source.parent(at);
  return parent === NONE || (source.isBlockCollection(parent) && source.form(parent) === Form.Sequence);
}

/** With its comments. A document's are all those between the `---` around it, and an item's start after its dash. */
export function extentOf(source: ScannedText, at: number): Extent {
  const { text } = source;
  const endsAt = (level: number): Omit<Extent, 'start'> => {
    const filledEnd = skipDeeperComments(text, nextLine(text, source.end(at)), level);
    return { filledEnd, end: skipBlankLines(text, filledEnd) };
  };
  if (source.parent(at) !== NONE) {
    const dash = dashOf(source, at);
    return { start: dash + 1, ...endsAt(column(text, dash)) };
  }
  const first = source.outerStart(at);
  return { start: startsLine(text, first) ? skipTriviaAbove(text, lineStart(text, first)) : first, ...endsAt(NONE) };
}

/** The object's text alone, with the splices made. It keeps its indentation, and a list item's dash becomes a space. */
export function textOfExtent(source: ScannedText, at: number, splices: readonly Splice[]): string {
  const { text } = source;
  const extent = extentOf(source, at);
  return (
    ' '.repeat(column(text, extent.start)) + applySplices(text, setCommentsApart(text, inTextOrder(splices)), extent)
  );
}
