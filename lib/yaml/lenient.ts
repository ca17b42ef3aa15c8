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

export type Outcome = Event[] | Failure;

export interface Parsed {
  readonly outcome: Outcome;
  /** Whether the text had to be repaired, and so was parsed more than once. */
  readonly repaired: boolean;
}

export function isFailure(outcome: Outcome): outcome is Failure {
  return !Array.isArray(outcome);
}

const OFFSET_FIELDS = ['start', 'valueStart', 'valueEnd', 'anchorStart', 'anchorEnd', 'tagStart', 'tagEnd'] as const;

/** A text with spaces put in, which knows the way back to the original's offsets. */
class PaddedCopy {
  /** Where each padding ends in the copy, and how much padding there is up to there. */
  private readonly ends: number[] = [];
  private readonly totals: number[] = [];

  constructor(public text: string) {}

  originalOffset(offset: number): number {
    const paddingsBefore = countUpTo(this.ends, offset);
    return offset - (this.totals[paddingsBefore - 1] ?? 0);
  }

  /** Changes an event of the copy into one of the original. js-yaml gives -1 for an offset that does not apply. */
  restoreOffsets(event: Event): void {
    const offsets = event as Partial<Record<(typeof OFFSET_FIELDS)[number], number>>;
    for (const field of OFFSET_FIELDS) {
      const offset = offsets[field];
      if (offset !== undefined && offset >= 0) offsets[field] = this.originalOffset(offset);
    }
  }

  /** Puts `width` spaces before each of the offsets, which ascend. */
  pad(offsets: readonly number[], width: number): void {
    const parts = [this.text.slice(0, offsets[0])];
    offsets.forEach((offset, index) => {
      const addedSoFar = width * (index + 1);
      parts.push(' '.repeat(width), this.text.slice(offset, offsets[index + 1]));
      this.ends.push(offset + addedSoFar);
      this.totals.push((this.totals.at(-1) ?? 0) + width);
    });
    this.text = parts.join('');
  }

  /** Turns the tabs between two offsets into spaces, which moves nothing. */
  replaceTabs(start: number, end: number): void {
    const { text } = this;
    this.text = text.slice(0, start) + text.slice(start, end).replaceAll('\t', ' ') + text.slice(end);
  }
}

/** What pasted text brings along, and js-yaml reports only as something unexpected. */
const PASTING_FAULTS = [
  { pattern: /^\s*```/m, advice: 'a Markdown code fence is not YAML; remove it' },
  { pattern: /(^\s*|[:-])\u00a0/m, advice: 'a no-break space stands where a space is needed; replace it' },
  { pattern: /^\s*\/[/*]/m, advice: 'neither YAML nor JSON has // or /* comments; remove it' },
];
const REASONS_OF_PASTING_FAULTS = /separator is expected|mapping|missed comma/;
/** The fault may lie a few lines before the complaint, where an unquoted string began. In characters. */
const LOOK_BACK = 200;
const MAX_SEARCHED = 1000;

/** js-yaml's reason, in words that say what to do where that is known. */
function explain(text: string, reason: string, offset: number): string {
  if (reason.includes('maxDepth')) return TOO_DEEP;
  // js-yaml would repeat the tag, which may be a password that lacks its quotes.
  if (/^(tag name|undeclared tag handle)/.test(reason)) return 'this is no valid tag; quote text that starts with !';
  if (!REASONS_OF_PASTING_FAULTS.test(reason)) return reason;
  const start = lineStart(text, Math.max(0, offset - LOOK_BACK));
  const nearby = text.slice(start, Math.min(lineEnd(text, offset), start + MAX_SEARCHED));
  const fault = PASTING_FAULTS.find(({ pattern }) => pattern.test(nearby));
  return fault ? `${reason} (nearby, ${fault.advice})` : reason;
}

/** js-yaml's count includes scalars and trial parses, so this only guards its stack. The scanner holds the limit. */
const PARSER_MAX_DEPTH = MAX_DEPTH + 10;

function parseStrictly(text: string): Outcome {
  try {
    return parseEvents(text, { maxDepth: PARSER_MAX_DEPTH });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const offset = error.mark?.position ?? 0;
    return { reason: explain(text, error.reason, offset), offset };
  }
}

const DOCUMENT_MARKER = /^(---|\.\.\.)(\s|$)/;
const QUOTE_OR_CLOSING_BRACKET = /["'\]}]/;

/** The starts of the lines from this one to the first on which the open bracket or quote could close. */
function openLines(text: string, offset: number): number[] {
  const starts: number[] = [];
  for (let at = lineStart(text, offset); at < text.length; at = nextLine(text, at)) {
    const line = text.slice(at, lineEnd(text, at));
    if (DOCUMENT_MARKER.test(line)) break;
    starts.push(at);
    if (QUOTE_OR_CLOSING_BRACKET.test(line)) break;
  }
  return starts;
}

/** An indentation deeper than any block that is open on the last line with content before the offset. */
function deepEnough(text: string, offset: number): number {
  let end = offset;
  while (end > 0 && /\s/.test(text.charAt(end - 1))) end--;
  const line = text.slice(lineStart(text, end), end);
  const columnAfterIndicators = line.search(/[^\s?:-]|$/);
  return columnAfterIndicators + 1;
}

/** Mends the copy where the parser stopped. False if the fault is none of those that kubectl lets pass. */
function repair(copy: PaddedCopy, { reason, offset }: Failure): boolean {
  const { text } = copy;
  const isCommentWithoutSpace = text[offset] === '#' && /\S/.test(text.charAt(offset - 1));
  if (isCommentWithoutSpace) {
    // `a: "x"# why` becomes `a: "x" # why`.
    copy.pad([offset], 1);
  } else if (reason !== 'deficient indentation') {
    return false;
  } else if (startsLine(text, offset)) {
    // `a: [\n1,\n]` becomes `a: [\n 1,\n ]`.
    copy.pad(openLines(text, offset), deepEnough(text, offset));
  } else {
    // js-yaml takes a tab before a bracket for indentation: `a:\t[1]` becomes `a: [1]`.
    copy.replaceTabs(lineStart(text, offset), offset);
  }
  return copy.text !== text;
}

const REASONS_OF_UNCLOSED = /^(unexpected end|missed comma|deficient)/;

/** Repairs one fault after another, until the text parses or has a fault that cannot be repaired. */
function parseWithRepairs(text: string, firstFailure: Failure): Parsed {
  const copy = new PaddedCopy(text);
  let outcome: Outcome = firstFailure;
  let lastRepaired: Failure | undefined;
  let charactersParsed = 0;
  const giveUp = (reason: string, offset: number): Parsed => ({
    outcome: { reason, offset },
    repaired: lastRepaired !== undefined,
  });

  while (isFailure(outcome)) {
    const { reason } = outcome;
    const offset = copy.originalOffset(outcome.offset);
    if (charactersParsed > MAX_REPAIR_WORK) {
      return giveUp(`${reason}, in too many places to read leniently; indent these lines`, offset);
    }
    if (!repair(copy, outcome)) {
      // Padding moves the complaint about an unclosed bracket or quote away from the line that has the fault.
      return lastRepaired && REASONS_OF_UNCLOSED.test(reason)
        ? giveUp('a bracket or quote above is not closed', lastRepaired.offset)
        : giveUp(reason, offset);
    }
    lastRepaired = { reason, offset };
    outcome = parseStrictly(copy.text);
    charactersParsed += copy.text.length;
  }
  for (const event of outcome) copy.restoreOffsets(event);
  return { outcome, repaired: true };
}

/** Checked before parsing, because js-yaml would run out of memory first. */
function tooDense(text: string): Failure | undefined {
  if (text.length <= MAX_SEPARATORS) return undefined;
  const separators = /[,[{\n]|[-?] /g;
  for (let count = 1; separators.test(text); count++) {
    if (count <= MAX_SEPARATORS) continue;
    const reason = `more than ${MAX_SEPARATORS} commas, brackets and lines in one piece; split it, or use block YAML`;
    return { reason, offset: separators.lastIndex };
  }
  return undefined;
}

/** The events of a text, or why it has none. Either way the offsets are those of the text as it was given. */
export function parseLeniently(text: string): Parsed {
  const refusal = tooDense(text);
  if (refusal) return { outcome: refusal, repaired: false };
  const outcome = parseStrictly(text);
  return isFailure(outcome) ? parseWithRepairs(text, outcome) : { outcome, repaired: false };
}
