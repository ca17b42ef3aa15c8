/** Splices for collections in brackets, JSON included. */
import { commaAfter, endWithComma, type Entry, indicatorEnd, ownsItsLines, type CollectionEdit } from './entry';
import { endsLine, indentation, lineBreak, lineStart, nextLine, skipSpaces, skipSpacesBack, startsLine } from './lines';
import type { Node } from './node';
import { DEFAULT_BLOCK, flowEntry, type FlowStyle, flowValue, type NewEntry, onOneLine } from './render';
import { NONE, type ScannedText, Trait } from './source';
import { deletion, insertion, type Splice } from './splice';
import { flowStyle } from './style';

/** A line break, and the indentation of the line at `offset`. */
function newLineLike(text: string, offset: number): string {
  return lineBreak(text, offset) + indentation(text, offset);
}

/** Joins lines that continue the line at `offset`. */
function continued(text: string, offset: number, lines: readonly string[]): string {
  // Finding the ends of a line is slow in JSON that is all on one, so it is only done when needed.
  return lines.length === 1 ? lines.join('') : lines.join(newLineLike(text, offset));
}

/** The text of each new entry. They may take several lines only beside an entry that starts its line. */
function renderEntries(text: string, newEntries: readonly NewEntry[], beside: Entry, style: FlowStyle): string[] {
  const entryStyle = startsLine(text, beside.start) ? style : onOneLine(style);
  return newEntries.map((newEntry) => continued(text, beside.start, flowEntry(newEntry, entryStyle)));
}

/**
 * An entry goes with its comma and the spaces after that. If nothing stays after it on the line, it takes the spaces
 * before it instead.
 * @param isTrailing Whether no entry after this one is kept.
 * @param takenUpTo Where the previous removal ends, which may have taken the spaces between the two.
 */
function removal(text: string, entry: Entry, isTrailing: boolean, takenUpTo: number): Splice {
  const end = endWithComma(text, entry);
  const comments = entry.leftComments ?? [];
  if (ownsItsLines(text, entry)) {
    const lines = comments.map((comment) => indentation(text, entry.start) + comment + lineBreak(text, end));
    return { start: lineStart(text, entry.start), end: nextLine(text, end), text: lines.join('') };
  }
  if (comments.length > 0) {
    // Each gets a line of its own, since beside a neighbour it would be that one's.
    const newLine = newLineLike(text, end);
    const lead = startsLine(text, entry.start) ? '' : newLine;
    const start = lead === '' ? entry.start : Math.max(skipSpacesBack(text, entry.start), takenUpTo);
    return { start, end: skipSpaces(text, end), text: lead + comments.join(newLine) + newLine };
  }
  const takesSpacesBefore = (isTrailing || endsLine(text, end)) && !startsLine(text, entry.start);
  if (takesSpacesBefore) return deletion(Math.max(skipSpacesBack(text, entry.start), takenUpTo), end);
  return deletion(entry.start, skipSpaces(text, end));
}

function insertBefore(text: string, entry: Entry, newEntries: readonly NewEntry[], style: FlowStyle): Splice {
  const separator = ownsItsLines(text, entry) ? `,${newLineLike(text, entry.start)}` : style.comma;
  return insertion(entry.start, renderEntries(text, newEntries, entry, style).join(separator) + separator);
}

/** New entries get lines of their own below the entry, so that its comment stays beside it. */
function appendBelow(text: string, entry: Entry, newEntries: readonly string[], endsWithComma: boolean): Splice[] {
  const indent = indentation(text, entry.start);
  const eol = lineBreak(text, entry.end);
  const lines = indent + newEntries.join(`,${eol}${indent}`) + (endsWithComma ? ',' : '') + eol;
  const below = insertion(nextLine(text, endWithComma(text, entry)), lines);
  return commaAfter(text, entry) === undefined ? [insertion(entry.end, ','), below] : [below];
}

/**
 * Adds the new entries that follow a kept entry, and puts its comma right.
 * @param endsWithComma Whether a comma is wanted after the entry and its new entries.
 */
function editAfter(text: string, entry: Entry, style: FlowStyle, endsWithComma: boolean): Splice[] {
  const splices: Splice[] = [];
  if (entry.added) {
    const newEntries = renderEntries(text, entry.added, entry, style);
    if (ownsItsLines(text, entry)) return appendBelow(text, entry, newEntries, endsWithComma);
    // In `{a: }` the space keeps the colon from becoming part of the key.
    const gap = text[entry.end - 1] === ':' ? ' ' : '';
    splices.push(insertion(entry.end, gap + style.comma + newEntries.join(style.comma)));
  }
  const comma = commaAfter(text, entry);
  if (comma !== undefined && !endsWithComma) splices.push(deletion(comma, comma + 1));
  return splices;
}

/** Removes and adds the entries of a flow collection as the edit says. It has a trailing comma if it had one. */
export function editFlow(source: ScannedText, { collection, entries, leading }: CollectionEdit): Splice[] {
  const { text } = source;
  const style = flowStyle(source, collection);
  const firstKept = entries.find((entry) => !entry.removed);
  const lastKeptPosition = entries.findLastIndex((entry) => !entry.removed);
  const last = entries.at(-1);
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;

  const splices: Splice[] = [];
  if (firstKept && leading.length > 0) splices.push(insertBefore(text, firstKept, leading, style));
  let removedUpTo = 0;
  entries.forEach((entry, position) => {
    if (entry.removed) {
      const splice = removal(text, entry, position > lastKeptPosition, removedUpTo);
      splices.push(splice);
      removedUpTo = splice.end;
    } else {
      splices.push(...editAfter(text, entry, style, position < lastKeptPosition || hasTrailingComma));
    }
  });
  return splices;
}

/** Puts new entries into brackets whose entries all go, below the comments that stay there. */
export function appendInBrackets(source: ScannedText, collection: number, newEntries: readonly NewEntry[]): Splice {
  const { text } = source;
  const style = onOneLine(flowStyle(source, collection));
  const rendered = newEntries.flatMap((newEntry) => flowEntry(newEntry, style));
  const bracket = source.end(collection) - 1;
  if (rendered.length === 0 || !startsLine(text, bracket)) return insertion(bracket, rendered.join(style.comma));
  const indent = indentation(text, bracket) + ' '.repeat(DEFAULT_BLOCK.indent);
  const eol = lineBreak(text, bracket);
  return insertion(lineStart(text, bracket), indent + rendered.join(`,${eol}${indent}`) + eol);
}

/** Further lines follow the indentation of the node's first, which is too little if a block entry starts there. */
function mayTakeLines(source: ScannedText, at: number): boolean {
  let outermost = at;
  while (source.has(source.parent(outermost), Trait.Flow)) outermost = source.parent(outermost);
  const isWholeDocument = source.parent(outermost) === NONE;
  return isWholeDocument || source.start(outermost) < lineStart(source.text, source.start(at));
}

/** What a key that had no value lacks before its new one: `{a}` needs a colon and a space, and `{a:}` the space. */
function missingSeparator(source: ScannedText, entry: Entry): string {
  const hadValue = source.outerStart(entry.value) < source.end(entry.value);
  if (hadValue || entry.key === NONE) return '';
  return indicatorEnd(source, entry) === undefined ? ': ' : ' ';
}

/**
 * Writes a value in brackets, or as a scalar fit for them.
 * @param at The node that it replaces.
 * @param entry The entry whose value that node is; undefined for a document's root.
 */
export function replaceInFlow(source: ScannedText, at: number, value: Node, entry: Entry | undefined): Splice {
  const start = source.outerStart(at);
  const style = flowStyle(source, at);
  const lines = flowValue(value, mayTakeLines(source, at) ? style : onOneLine(style));
  const separator = entry ? missingSeparator(source, entry) : '';
  return { start, end: source.end(at), text: separator + continued(source.text, start, lines) };
}
