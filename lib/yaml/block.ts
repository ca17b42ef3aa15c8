/** Splices for collections that are laid out by indentation. */
import { deletion, type Entry, indicatorEnd, insertion, type Plan, type Splice } from './entry';
import {
  column,
  lineBreak,
  lineEnd,
  lineStart,
  nextLine,
  skipSpaces,
  skipSpacesBack,
  skipTrivia,
  startsLine,
} from './lines';
import type { Node } from './node';
import { blockMember, blockValue, type Member } from './render';
import { Form, NONE, type Source } from './source';
import { blockStyle } from './style';

function joinLines(lines: readonly string[], indent: number, eol: string): string {
  const prefix = ' '.repeat(indent);
  let joined = '';
  for (const line of lines) joined += line === '' ? eol : prefix + line + eol;
  return joined;
}

/**
 * The start of the line after an entry and the comments that belong to it: those indented deeper, and with `closing`
 * also those at its own level that follow it directly and end the collection.
 */
function afterEntry(text: string, entryEnd: number, level: number, closing: boolean): number {
  let end = nextLine(text, entryEnd);
  for (let line = end; line < text.length; line = nextLine(text, line)) {
    const first = skipSpaces(text, line);
    const char = text[first];
    if (char === '\n' || char === '\r') continue;
    if (char !== '#' || first - line < level) break;
    if (first - line === level && !(closing && line === end && closesLevel(text, first, level))) break;
    end = nextLine(text, line);
  }
  return end;
}

/** Whether nothing but comments stands at this level from here on. */
function closesLevel(text: string, offset: number, level: number): boolean {
  const following = skipTrivia(text, offset);
  return following === text.length || column(text, following) < level || text.startsWith('---', following);
}

/** Deletes the comments at a collection's own level that follow its last entry. */
export function closingComments(source: Source, at: number): Splice {
  const { text } = source;
  const level = column(text, source.start(at));
  return deletion(afterEntry(text, source.end(at), level, false), afterEntry(text, source.end(at), level, true));
}

/** Blank lines that a removal would bring next to a block scalar, and so into its value, go with the entry. */
function afterHarmfulBlanks(source: Source, { collection }: Plan, entry: Entry, offset: number): number {
  const { text } = source;
  const blanks = /(?:[ \t]*(?:\r\n?|\n))*/y;
  blanks.lastIndex = offset;
  const run = blanks.exec(text)?.[0] ?? '';
  const holdsSpaces = /[ \t]/.test(run);
  for (let node = collection; run !== '' && node < entry.value; node++) {
    if (source.form(node) !== Form.BlockScalar) continue;
    const keepsBlanks = /^.\d?\+/.test(text.slice(source.start(node), source.start(node) + 3));
    if (holdsSpaces || keepsBlanks) return offset + run.length;
  }
  return offset;
}

function removals(source: Source, plan: Plan, level: number): Splice[] {
  const { text } = source;
  const splices: Splice[] = [];
  // The first entry may share its line with a dash. Whatever comes next then moves up beside that dash.
  let besideDash: number | undefined;
  for (const entry of plan.entries) {
    if (!entry.removed) continue;
    const end = afterHarmfulBlanks(source, plan, entry, afterEntry(text, entry.end, level, false));
    if (!startsLine(text, entry.start) || entry.start === besideDash) {
      for (besideDash = end; /\s/.test(text.charAt(besideDash));) besideDash++;
      splices.push(deletion(entry.start, besideDash));
    } else {
      splices.push(deletion(lineStart(text, entry.start), end));
    }
  }
  return splices;
}

/** `beside` is an offset on a line whose line break to use, and `before` the start of the line that will follow. */
function renderMembers(
  source: Source,
  collection: number,
  members: readonly Member[],
  beside: number,
  before: number,
): string {
  const { text } = source;
  const style = blockStyle(source, collection, before);
  const level = column(text, source.start(collection));
  const eol = lineBreak(text, beside);
  let rendered = '';
  for (const member of members) rendered += joinLines(blockMember(member, style), level, eol);
  return rendered;
}

/** Puts members after the entry that ends at `entryEnd`. */
export function insertAfter(source: Source, collection: number, entryEnd: number, members: readonly Member[]): Splice {
  const offset = afterEntry(source.text, entryEnd, column(source.text, source.start(collection)), true);
  return insertion(offset, renderMembers(source, collection, members, entryEnd, offset));
}

export function editBlock(source: Source, plan: Plan): Splice[] {
  const { collection, entries, leading } = plan;
  const level = column(source.text, source.start(collection));
  const splices = removals(source, plan, level);
  const first = entries.find((entry) => !entry.removed);
  if (first && leading.length > 0) {
    const lines = renderMembers(source, collection, leading, first.end, first.start);
    splices.push(insertion(first.start, lines.slice(level) + ' '.repeat(level)));
  }
  for (const { added, end } of entries) if (added) splices.push(insertAfter(source, collection, end, added));
  return splices;
}

/** Gives an entry another value. A comment on the entry's first line stays there. */
export function replaceInBlock(source: Source, entry: Entry, value: Node): Splice[] {
  const { text } = source;
  const at = entry.value;
  const level = column(text, entry.start);
  const eol = lineBreak(text, entry.end);
  const after = nextLine(text, entry.end);
  const style = blockStyle(source, source.parent(at), after);
  const [head = '', ...rest] = blockValue(value, entry.key === NONE ? '-' : ':', style);
  const spaced = head === '' ? '' : ` ${head}`;
  const body = joinLines(rest, level, eol);

  const indicator = indicatorEnd(source, entry);
  if (indicator === undefined) return [insertion(after, joinLines([`:${spaced}`], level, eol) + body)];

  // The old value is split like the new one: what stands on the line of the colon or dash, and the lines below.
  const firstLineEnd = lineEnd(text, indicator);
  const start = source.outerStart(at);
  if (entry.end <= firstLineEnd && source.form(at) !== Form.BlockScalar) {
    const inPlace = head !== '' && start > indicator;
    const gap = text[entry.end] === '#' ? ' ' : '';
    return [
      { start: inPlace ? start : indicator, end: entry.end, text: (inPlace ? head : spaced) + gap },
      insertion(after, body),
    ];
  }
  const opensOnFirstLine = source.start(at) < firstLineEnd && source.form(at) !== Form.BlockScalar;
  const comment = opensOnFirstLine ? -1 : text.slice(indicator, firstLineEnd).search(/\s#/);
  const headEnd = comment < 0 ? firstLineEnd : skipSpacesBack(text, indicator + comment);
  return [
    { start: indicator, end: headEnd, text: spaced },
    { start: nextLine(text, indicator), end: after, text: body },
  ];
}
