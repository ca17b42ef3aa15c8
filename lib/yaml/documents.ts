/** Splices that add and drop whole documents. */
import { newDocumentLines } from './excerpt';
import { lineBreak, lineStart, nextLine } from './lines';
import type { Node } from './node';
import { DEFAULT_BLOCK } from './render';
import type { ScannedText } from './source';
import { deletion, insertion, type Splice } from './splice';
import { blockStyle } from './style';

const START_MARKER = /^---(?=\s)/gm;
const END_MARKER = /^\.\.\.(?=\s)/gm;
const LONE_START_MARKER = /^---\s*$/;

/** The offset of the first marker from `offset` on, or else the end of the text. */
function findMarker(marker: RegExp, text: string, offset: number): number {
  marker.lastIndex = offset;
  return marker.exec(text)?.index ?? text.length;
}

/** At the `---` that opens a document, or at its first line if it has none. */
function documentStart(source: ScannedText, root: number, previousRoot: number): number {
  const { text } = source;
  const firstLine = lineStart(text, source.outerStart(root));
  // The gap holds several markers if the previous document is empty. The last is this document's.
  let start = firstLine;
  let marker = findMarker(START_MARKER, text, source.end(previousRoot));
  while (marker <= firstLine) {
    start = marker;
    marker = findMarker(START_MARKER, text, marker + 1);
  }
  return start;
}

/** At the `---` that opens the next document, or at the `...` before it if it has none. */
function documentEnd(source: ScannedText, root: number, nextRoot: number | undefined): number {
  const contentEnd = source.end(root);
  const marker = findMarker(START_MARKER, source.text, contentEnd);
  if (nextRoot === undefined) return marker;
  const nextStart = source.start(nextRoot);
  const nextLacksMarker = contentEnd < nextStart && nextStart < marker;
  return nextLacksMarker ? findMarker(END_MARKER, source.text, contentEnd) : marker;
}

/**
 * A document goes with the `---` before it. The first one leaves the file's header, and goes with the `---` after it.
 * @param position Counts the documents of the text from 0.
 * @param dropsNext Whether the next document goes too, and so takes the `---` between the two.
 */
export function dropDocument(source: ScannedText, position: number, dropsNext: boolean): Splice {
  const { text, roots } = source;
  const root = roots[position];
  if (root === undefined) throw new RangeError(`the text has no document ${position}`);
  const previousRoot = roots[position - 1];
  const end = documentEnd(source, root, roots[position + 1]);
  if (previousRoot !== undefined) return deletion(documentStart(source, root, previousRoot), end);

  const afterMarker = nextLine(text, end);
  const takesMarker = !dropsNext && LONE_START_MARKER.test(text.slice(end, afterMarker));
  return deletion(lineStart(text, source.outerStart(root)), takesMarker ? afterMarker : end);
}

/**
 * Puts a document at the end of the text, in the style of the first.
 * @param position The place that it takes among the documents. Any but 0 gets a `---` before it.
 */
export function appendDocument(source: ScannedText, position: number, document: Node): Splice {
  const { text } = source;
  const [firstRoot] = source.roots;
  const style = firstRoot === undefined ? DEFAULT_BLOCK : blockStyle(source, firstRoot, text.length);
  const marker = position > 0 ? ['---'] : [];
  const eol = lineBreak(text, 0);
  return insertion(text.length, [...marker, ...newDocumentLines(document, style)].join(eol) + eol);
}
