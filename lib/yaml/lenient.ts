/**
 * Parses the forms that kubectl and kpt accept and js-yaml refuses: under-indented lines in brackets or quotes, and a
 * comment with no space before it. A text that js-yaml refuses is parsed once more, with the option `leniently`.
 */
import { type Event, parseEvents, type ParserOptions, YAMLException } from 'js-yaml';
import { MAX_DEPTH, MAX_SEPARATORS, TOO_DEEP } from './limits';
import { endsLine, lineEnd, lineStart, nextLine, skipSpaces } from './lines';

/** The part of js-yaml's state that says where it is. */
interface Cursor {
  readonly position: number;
  readonly line: number;
  lineIndent: number;
}

/** Reads the brackets or quotes at the cursor, and wants their lines indented by `indent`. False if there are none. */
type Reader = (cursor: Cursor, indent: number, properties: unknown) => boolean;

declare module 'js-yaml' {
  interface ParserOptions {
    /** Added by scripts/parser-only.ts. It is called in place of each Reader, and lets any `#` after a token start a comment. */
    leniently?: ((read: Reader, ...args: Parameters<Reader>) => boolean) | undefined;
  }
}

export interface Failure {
  readonly reason: string;
  readonly offset: number;
}

export type Outcome = Event[] | Failure;

export function isFailure(outcome: Outcome): outcome is Failure {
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

function parse(text: string, leniently?: ParserOptions['leniently']): Outcome {
  try {
    return parseEvents(text, { maxDepth: PARSER_MAX_DEPTH, leniently });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const offset = error.mark?.position ?? 0;
    return { reason: explain(text, error.reason, offset), offset };
  }
}

/** An opening bracket or quote, and the indentation that the specification asks of the lines inside it. */
interface Opening {
  readonly offset: number;
  readonly indent: number;
}

/** Where the first line with too little indentation has its content, between an opening and the offset `end`. */
function firstUnderIndented(text: string, { offset, indent }: Opening, end: number): number | undefined {
  for (let line = nextLine(text, offset); line <= end && line < text.length; line = nextLine(text, line)) {
    const content = skipSpaces(text, line);
    if (content - line < indent && !endsLine(text, content)) return content;
  }
  return undefined;
}

const ANY_INDENTATION = -1;
const REASONS_OF_UNCLOSED = /^(unexpected end|missed comma)/;

function parseAtAnyIndentation(text: string): Outcome {
  const open: Opening[] = [];
  const outcome = parse(text, (read, cursor, indent, properties) => {
    const { position, line } = cursor;
    open.push({ offset: position, indent });
    const isFound = read(cursor, ANY_INDENTATION, properties);
    open.pop();
    // Or else what follows on the closing line would be taken for an entry of an outer map.
    if (cursor.line > line) cursor.lineIndent = Math.max(cursor.lineIndent, indent);
    return isFound;
  });
  const [outermost] = open;
  if (!outermost || !isFailure(outcome) || !REASONS_OF_UNCLOSED.test(outcome.reason)) return outcome;
  // What is not closed swallows the lines below it, so the parser stops far from the fault.
  const offset = firstUnderIndented(text, outermost, outcome.offset);
  return offset === undefined ? outcome : { reason: 'a bracket or quote above is not closed', offset };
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

/** The events of a text, or why it has none. */
export function parseLeniently(text: string): Outcome {
  const refusal = tooDense(text);
  if (refusal) return refusal;
  const outcome = parse(text);
  return isFailure(outcome) ? parseAtAnyIndentation(text) : outcome;
}
