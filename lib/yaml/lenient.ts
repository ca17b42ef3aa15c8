/**
 * Parses the forms that kubectl and kpt accept and js-yaml refuses: under-indented lines in brackets or quotes, and a
 * comment with no space before it. A copy is padded with spaces until it parses, and the offsets are mapped back.
 */
import { type Event, EVENT_ID, parseEvents, YAMLException } from 'js-yaml';
import { MAX_DEPTH, MAX_REPAIR_WORK, MAX_SEPARATORS, TOO_DEEP } from './limits';
import { countUpTo, lineEnd, lineStart, nextLine, startsLine } from './lines';
import { PaddedCopy } from './padded-copy';

interface ParseFailure {
  readonly reason: string;
  readonly offset: number;
}

type EventsOrFailure = Event[] | ParseFailure;

interface LenientParse {
  readonly outcome: EventsOrFailure;
  /** Whether the text had to be repaired, and so was parsed more than once. */
  readonly repaired: boolean;
}

export function isFailure(outcome: EventsOrFailure): outcome is ParseFailure {
  return !Array.isArray(outcome);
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

function parseStrictly(text: string): EventsOrFailure {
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

/** The copy, mended where the parser stopped. Undefined if the fault is none of those that kubectl lets pass. */
function repair(copy: PaddedCopy, { reason, offset }: ParseFailure): PaddedCopy | undefined {
  const { text } = copy;
  const isCommentWithoutSpace = text[offset] === '#' && /[^\s\\]/.test(text.charAt(offset - 1));
  // `a: "x"# why` becomes `a: "x" # why`.
  if (isCommentWithoutSpace) return copy.padded([offset], 1);
  if (reason !== 'deficient indentation') return undefined;
  // `a: [\n1,\n]` becomes `a: [\n 1,\n ]`.
  if (startsLine(text, offset)) return copy.padded(openLines(text, offset), deepEnough(text, offset));
  // js-yaml takes a tab before a bracket for indentation: `a:\t[1]` becomes `a: [1]`.
  return copy.withoutTabs(lineStart(text, offset), offset);
}

const REASONS_OF_UNCLOSED = /^(unexpected end|missed comma|deficient)/;

/**
 * Repairs one fault after another, until the text parses or has a fault that cannot be repaired.
 * @param indented The starts of the lines that are indented from the beginning.
 */
function parseWithRepairs(text: string, indented: readonly number[]): EventsOrFailure {
  let copy = new PaddedCopy(text, new Map(indented.map((start) => [start, deepEnough(text, start)])));
  let lastRepairedAt: number | undefined;
  for (let charactersParsed = 0; ; charactersParsed += copy.text.length) {
    const outcome = parseStrictly(copy.text);
    if (!isFailure(outcome)) {
      for (const event of outcome) copy.restoreOffsets(event);
      return outcome;
    }
    const { reason } = outcome;
    const offset = copy.originalOffset(outcome.offset);
    if (charactersParsed > MAX_REPAIR_WORK) {
      return { reason: `${reason}, in too many places to read leniently; indent these lines`, offset };
    }
    const repaired = repair(copy, outcome);
    if (!repaired || repaired.text === copy.text) {
      // Padding moves the complaint about an unclosed bracket or quote away from the line that has the fault.
      return lastRepairedAt !== undefined && REASONS_OF_UNCLOSED.test(reason)
        ? { reason: 'a bracket or quote above is not closed', offset: lastRepairedAt }
        : { reason, offset };
    }
    copy = repaired;
    lastRepairedAt = offset;
  }
}

/** Those of the offsets, which ascend, that lie in no scalar. */
function outsideScalars(offsets: readonly number[], events: readonly Event[]): number[] {
  const scalars = events.filter((event) => event.type === EVENT_ID.SCALAR).filter(({ valueStart }) => valueStart >= 0);
  const starts = scalars.map(({ valueStart }) => valueStart);
  return offsets.filter((offset) => offset >= (scalars[countUpTo(starts, offset) - 1]?.valueEnd ?? 0));
}

const CLOSING_BRACKET_LINE = /^ *[\]}]/gm;

/**
 * Each repair parses the text again, and some tools put every closing bracket at its key's indentation. So all lines that
 * start with one are indented at once. That is a guess, which is taken back for the lines that turn out to be in a string.
 */
function parseGuessing(text: string, bracketLines: readonly number[]): EventsOrFailure {
  const outcome = parseWithRepairs(text, bracketLines);
  if (bracketLines.length === 0) return outcome;
  if (isFailure(outcome)) {
    // The guess may itself be the fault, so its complaint counts only if it comes later in the text than the other.
    const unguessed = parseWithRepairs(text, []);
    return isFailure(unguessed) && unguessed.offset < outcome.offset ? outcome : unguessed;
  }
  const confirmed = outsideScalars(bracketLines, outcome);
  return confirmed.length === bracketLines.length ? outcome : parseGuessing(text, confirmed);
}

/** Checked before parsing, because js-yaml would run out of memory first. */
function tooDense(text: string): ParseFailure | undefined {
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
export function parseLeniently(text: string): LenientParse {
  const refusal = tooDense(text);
  if (refusal) return { outcome: refusal, repaired: false };
  const outcome = parseStrictly(text);
  if (!isFailure(outcome)) return { outcome, repaired: false };
  const bracketLines = [...text.matchAll(CLOSING_BRACKET_LINE)].map(({ index }) => index);
  return { outcome: parseGuessing(text, bracketLines), repaired: true };
}
