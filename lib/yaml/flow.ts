/** Splices for collections in brackets, JSON included. */
import { deletion, type Entry, indicatorEnd, insertion, type Plan, type Splice } from './entry';
import {
  endsLine,
  indentation,
  lineBreak,
  lineStart,
  nextLine,
  skipSpaces,
  skipSpacesBack,
  skipTrivia,
  startsLine,
} from './lines';
import type { Node } from './node';
import { flowMember, flowValue, type Member } from './render';
import { NONE, type Source, Trait } from './source';
import { flowStyle } from './style';

function commaAfter(text: string, entry: Entry): number | undefined {
  const offset = skipTrivia(text, entry.end);
  return text[offset] === ',' ? offset : undefined;
}

function endWithComma(text: string, entry: Entry): number {
  return (commaAfter(text, entry) ?? entry.end - 1) + 1;
}

function ownsItsLines(text: string, entry: Entry): boolean {
  return startsLine(text, entry.start) && endsLine(text, endWithComma(text, entry));
}

/** Joins lines that continue the line at `offset`. */
function continued(text: string, offset: number, lines: readonly string[]): string {
  return lines.length === 1 ? lines.join('') : lines.join(lineBreak(text, offset) + indentation(text, offset));
}

function removal(text: string, entry: Entry, trailing: boolean): Splice {
  const end = endWithComma(text, entry);
  if (ownsItsLines(text, entry)) return deletion(lineStart(text, entry.start), nextLine(text, end));
  const takesSpaceBefore = (trailing || endsLine(text, end)) && !startsLine(text, entry.start);
  return takesSpaceBefore
    ? deletion(skipSpacesBack(text, entry.start), end)
    : deletion(entry.start, skipSpaces(text, end));
}

export function editFlow(source: Source, { collection, entries, leading }: Plan): Splice[] {
  const { text } = source;
  const style = flowStyle(source, collection);
  const render = (members: readonly Member[], beside: Entry): string[] => {
    const step = startsLine(text, beside.start) ? style.step : undefined;
    return members.map((member) => continued(text, beside.start, flowMember(member, { ...style, step })));
  };
  const lastKept = entries.findLastIndex((entry) => !entry.removed);
  const final = entries.at(-1);
  const trailingComma = final !== undefined && commaAfter(text, final) !== undefined;

  const splices: Splice[] = [];
  const first = entries.find((entry) => !entry.removed);
  if (first && leading.length > 0) {
    const separator = ownsItsLines(text, first) ? continued(text, first.start, [',', '']) : style.comma;
    splices.push(insertion(first.start, render(leading, first).join(separator) + separator));
  }
  entries.forEach((entry, position) => {
    if (entry.removed) {
      splices.push(removal(text, entry, position > lastKept));
      return;
    }
    const comma = commaAfter(text, entry);
    const needsComma = position < lastKept || trailingComma;
    const added = render(entry.added ?? [], entry);
    if (added.length > 0 && ownsItsLines(text, entry)) {
      const [indent, eol] = [indentation(text, entry.start), lineBreak(text, entry.end)];
      const lines = indent + added.join(`,${eol}${indent}`) + (needsComma ? ',' : '') + eol;
      if (comma === undefined) splices.push(insertion(entry.end, ','));
      splices.push(insertion(nextLine(text, endWithComma(text, entry)), lines));
      return;
    }
    // In `{a: }` the space keeps the colon from becoming part of the key.
    const gap = text[entry.end - 1] === ':' ? ' ' : '';
    if (added.length > 0) splices.push(insertion(entry.end, gap + style.comma + added.join(style.comma)));
    if (comma !== undefined && !needsComma) splices.push(deletion(comma, comma + 1));
  });
  return splices;
}

/** Further lines follow the indentation of the node's first, which is too little if a block entry starts there. */
function mayTakeLines(source: Source, at: number): boolean {
  let outermost = at;
  while (source.has(source.parent(outermost), Trait.Flow)) outermost = source.parent(outermost);
  return source.parent(outermost) === NONE || source.start(outermost) < lineStart(source.text, source.start(at));
}

/** Writes a node in brackets, or as a scalar fit for them, in place of the node `at`. */
export function replaceInFlow(source: Source, at: number, value: Node, entry?: Entry): Splice[] {
  const { text } = source;
  const [start, end] = [source.outerStart(at), source.end(at)];
  const lead =
    start < end || !entry || entry.key === NONE ? '' : indicatorEnd(source, entry) === undefined ? ': ' : ' ';
  const style = flowStyle(source, at);
  const lines = flowValue(value, mayTakeLines(source, at) ? style : { ...style, step: undefined });
  return [{ start, end, text: lead + continued(text, start, lines) }];
}
