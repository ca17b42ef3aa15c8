/**
 * Parses the forms that kubectl and kpt accept and js-yaml refuses: under-indented lines in brackets or quotes, and a
 * comment with no space before it. A copy is padded with spaces until it parses, and the offsets are mapped back.
 */
import { type Event, parseEvents, YAMLException } from 'js-yaml';
import { MAX_DEPTH, MAX_REPAIR_WORK, MAX_SEPARATORS, TOO_DEEP } from './limits';
import { countUpTo, lineEnd, lineStart, nextLine, startsLine } from './lines';

export interface Failure {
  readonly reason: string;
  readonly offset: number;
}

const OFFSET_FIELDS = ['start', 'valueStart', 'valueEnd', 'anchorStart', 'anchorEnd', 'tagStart', 'tagEnd'] as const;

function mapOffsets(event: Event, map: (offset: number) => number): void {
  const offsets = event as Partial<Record<(typeof OFFSET_FIELDS)[number], number>>;
  for (const field of OFFSET_FIELDS) {
    const offset = offsets[field];
    if (offset !== undefined && offset >= 0) offsets[field] = map(offset);
  }
}

class PaddedCopy {
  /** Where each padding ends in the copy, and how much padding there is up to there. */
  private readonly ends: number[] = [];
  private readonly totals: number[] = [];

  constructor(public text: string) {}

  original(offset: number): number {
    return offset - (this.totals[countUpTo(this.ends, offset) - 1] ?? 0);
  }

  /** Puts spaces before each of the offsets, which ascend. */
  pad(offsets: readonly number[], width: number): void {
    const parts = [this.text.slice(0, offsets[0])];
    offsets.forEach((offset, count) => {
      parts.push(' '.repeat(width), this.text.slice(offset, offsets[count + 1]));
      this.ends.push(offset + width * (count + 1));
      this.totals.push((this.totals.at(-1) ?? 0) + width);
    });
    this.text = parts.join('');
  }
}

/** What pasted text brings along, and js-yaml reports only as something unexpected. */
const PASTED: readonly (readonly [RegExp, string])[] = [
  [/^\s*```/m, 'a Markdown code fence is not YAML; remove it'],
  [/(^\s*|[:-])\u00a0/m, 'a no-break space stands where a space is needed; replace it'],
  [/^\s*\/[/*]/m, 'neither YAML nor JSON has // or /* comments; remove it'],
];

/** Looks at the line of the fault and the few before it, where an unquoted string may have begun. */
function explain(text: string, reason: string, offset: number): Failure {
  if (reason.includes('maxDepth')) return { reason: TOO_DEEP, offset };
  const start = lineStart(text, Math.max(0, offset - 200));
  const nearby = /separator is expected|mapping|missed comma/.test(reason)
    ? text.slice(start, lineEnd(text, offset))
    : '';
  const [, cause] = PASTED.find(([pattern]) => pattern.test(nearby.slice(0, 1000))) ?? [];
  return { reason: cause === undefined ? reason : `${reason} (nearby, ${cause})`, offset };
}

function attempt(text: string): Event[] | Failure {
  try {
    // js-yaml's own count includes scalars and trial parses, so this only guards its stack.
    return parseEvents(text, { maxDepth: MAX_DEPTH + 10 });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return explain(text, error.reason, error.mark?.position ?? 0);
  }
}

/** The lines from this one to the first on which the open bracket or quote could close. */
function openLines(text: string, offset: number): number[] {
  const starts: number[] = [];
  for (let at = lineStart(text, offset); at < text.length; at = nextLine(text, at)) {
    const line = text.slice(at, lineEnd(text, at));
    if (/^(---|\.\.\.)(\s|$)/.test(line)) break;
    starts.push(at);
    if (/["'\]}]/.test(line)) break;
  }
  return starts;
}

/** An indentation deeper than any block that is open on the last line with content before the offset. */
function deepEnough(text: string, offset: number): number {
  let end = offset;
  while (end > 0 && /\s/.test(text.charAt(end - 1))) end--;
  return text.slice(lineStart(text, end), end).search(/[^\s?:-]|$/) + 1;
}

function repair(copy: PaddedCopy, { reason, offset }: Failure): boolean {
  const { text } = copy;
  if (text[offset] === '#' && /\S/.test(text.charAt(offset - 1))) {
    copy.pad([offset], 1);
  } else if (reason !== 'deficient indentation') {
    return false;
  } else if (startsLine(text, offset)) {
    copy.pad(openLines(text, offset), deepEnough(text, offset));
  } else {
    // A tab before a bracket, which js-yaml takes for indentation.
    const start = lineStart(text, offset);
    copy.text = text.slice(0, start) + text.slice(start, offset).replaceAll('\t', ' ') + text.slice(offset);
  }
  return copy.text !== text;
}

/** Checked before parsing, because js-yaml would run out of memory first. */
function tooDense(text: string): Failure | undefined {
  const separators = /[,[{\n]|[-?] /g;
  for (let count = 0; text.length > MAX_SEPARATORS && separators.test(text); count++) {
    if (count < MAX_SEPARATORS) continue;
    const reason = `more than ${MAX_SEPARATORS} commas, brackets and lines in one piece; split it, or use block YAML`;
    return { reason, offset: separators.lastIndex };
  }
  return undefined;
}

export function parseLeniently(text: string, onRepair: () => void): Event[] | Failure {
  const refusal = tooDense(text);
  if (refusal) return refusal;
  let outcome = attempt(text);
  if (Array.isArray(outcome)) return outcome;

  const copy = new PaddedCopy(text);
  let lastRepair: Failure | undefined;
  for (let work = 0; !Array.isArray(outcome); work += copy.text.length) {
    const failure = { reason: outcome.reason, offset: copy.original(outcome.offset) };
    if (work > MAX_REPAIR_WORK) {
      return { ...failure, reason: `${failure.reason}, in too many places to read leniently; indent these lines` };
    }
    if (!repair(copy, outcome)) {
      // Padding moves the complaint about an unclosed bracket or quote away from the line that has the fault.
      const unclosed = /^(unexpected end|missed comma|deficient)/.test(failure.reason);
      return unclosed && lastRepair ? { ...lastRepair, reason: 'a bracket or quote above is not closed' } : failure;
    }
    onRepair();
    lastRepair = failure;
    outcome = attempt(copy.text);
  }
  for (const event of outcome) mapOffsets(event, (offset) => copy.original(offset));
  return outcome;
}
