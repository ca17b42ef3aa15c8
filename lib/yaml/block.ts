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
  return lines.map((line) => (line === '' ? eol : prefix + line + eol)).join('');
}

/**
 * The start of the line after an entry and the comments that belong to it: those indented deeper, and with `closing`
 * also those at its own level that follow it directly.
 */
function afterEntry(text: string, entry: Entry, level: number, closing: boolean): number {
  let end = nextLine(text, entry.end);
  for (let line = end; line < text.length; line = nextLine(text, line)) {
    const first = skipSpaces(text, line);
    if (text[first] === '#' && (first - line > level || (closing && first - line === level && line === end))) {
      end = nextLine(text, line);
    } else if (text[first] !== '\n' && text[first] !== '\r') break;
  }
  return end;
}

/** Whether nothing but comments stands at this level after the entry. */
function closesLevel(text: string, entry: Entry, level: number): boolean {
  const following = skipTrivia(text, entry.end);
  return following === text.length || column(text, following) < level || text.startsWith('---', following);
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
    const end = afterHarmfulBlanks(source, plan, entry, afterEntry(text, entry, level, false));
    if (!startsLine(text, entry.start) || entry.start === besideDash) {
      for (besideDash = end; /\s/.test(text.charAt(besideDash));) besideDash++;
      splices.push(deletion(entry.start, besideDash));
    } else {
      splices.push(deletion(lineStart(text, entry.start), end));
    }
  }
  return splices;
}

export function editBlock(source: Source, plan: Plan): Splice[] {
  const { text } = source;
  const level = column(text, source.start(plan.collection));
  const render = (members: readonly Member[], beside: Entry, before: number): string => {
    const style = blockStyle(source, plan.collection, before);
    const lines = members.flatMap((member) => blockMember(member, style));
    return joinLines(lines, level, lineBreak(text, beside.end));
  };

  const splices = removals(source, plan, level);
  const first = plan.entries.find((entry) => !entry.removed);
  if (first && plan.leading.length > 0) {
    splices.push(insertion(first.start, render(plan.leading, first, first.start).slice(level) + ' '.repeat(level)));
  }
  for (const entry of plan.entries) {
    if (!entry.added) continue;
    const offset = afterEntry(text, entry, level, closesLevel(text, entry, level));
    splices.push(insertion(offset, render(entry.added, entry, offset)));
  }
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
