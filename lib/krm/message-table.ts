/**
 * Everything that a function or a command can say stands in a table, in a file `messages.ts`, under a code:
 *
 *     const messages = new Messages({
 *       'other-manager': warning({ text: 'already managed by "{current}".', cause: '…', cure: '…' }),
 *     });
 *     report('other-manager', { resource, current: 'Helm' });
 *
 * The compiler checks that a report names a code of the table and fills each `{placeholder}` of its text. The build
 * collects the codes from these files, with the causes and cures that `truce explain` and docs/findings.md give.
 */
import { InputError } from './error';
import type { Resource } from './resource';
import type { Place, Result, Severity } from './result';

export interface Message<Text extends string = string> {
  readonly severity: Severity;
  readonly text: Text;
  /** Where several messages share it. Otherwise the code is the message's name in its table. */
  readonly code?: string;
  readonly cause?: string;
  readonly cure?: string;
  readonly isSummary?: boolean;
  readonly isAnswer?: boolean;
  readonly isDetail?: boolean;
}

interface Explained<Text extends string> {
  readonly text: Text;
  /** For the manual, in Markdown, with links from `docs/`. */
  readonly cause: string;
  readonly cure: string;
}

/** What `truce explain` says. */
export interface Explanation {
  readonly code: string;
  readonly severity: Severity;
  readonly cause: string;
  readonly cure?: string | undefined;
}

function withSeverity<Text extends string>(
  severity: Severity,
  message: Text | Omit<Message<Text>, 'severity'>,
): Message<Text> {
  return typeof message === 'string' ? { severity, text: message } : { ...message, severity };
}

export function error<Text extends string>(message: Text | Explained<Text>): Message<NoInfer<Text>> {
  return withSeverity('error', message);
}

export function warning<Text extends string>(message: Text | Explained<Text>): Message<NoInfer<Text>> {
  return withSeverity('warning', message);
}

export function info<Text extends string>(
  message: Text | { readonly text: Text; readonly isSummary: boolean },
): Message<NoInfer<Text>> {
  return withSeverity('info', message);
}

/**
 * For messages that have one cause and one cure, so that users have one code to learn. Each keeps a name of its own in its
 * table, by which it is reported.
 */
export function oneCode(code: string, severity: Severity, explained: Omit<Explained<string>, 'text'>) {
  return <Text extends string>(text: Text): Message<Text> => ({ ...explained, code, severity, text });
}

/** Routine, such as a function's end state, worded so that it reads the same on every render. */
export function summary<Text extends string>(text: Text): Message<Text> {
  return { severity: 'info', text, isSummary: true };
}

/** For a message that is what the user has asked for, so that output never folds it away among its like. */
export function answer<Text extends string>(message: Message<Text>): Message<Text> {
  return { ...message, isAnswer: true };
}

/** Information that only `--verbose` shows. */
export function detail<Text extends string>(text: Text): Message<Text> {
  return { ...info(text), isDetail: true };
}

export type Table = Readonly<Record<string, Message>>;

type Filler = string | number | boolean | Resource;

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never;

/** The place, and a value for each placeholder. A text without placeholders needs no argument. */
type Details<Text> = [Placeholders<Text>] extends [never]
  ? [details?: Place]
  : [details: Place & Readonly<Record<Placeholders<Text>, Filler>>];

/** Takes a code of the table and the details that its text calls for. */
export type ByCode<T extends Table, Returned> = <Code extends keyof T & string>(
  code: Code,
  ...details: Details<T[Code]['text']>
) => Returned;

export const PLACEHOLDER = /(?<!\$)\{(\w+)\}/g;

function toResult(table: Table, name: string, details: Place = {}): Result {
  const declared = table[name];
  if (!declared)
    throw new Error(`no message has the code "${name}"; there are: ${Object.keys(table).join(', ') || 'none'}`);
  const fillers = details as Readonly<Record<string, Filler | undefined>>;
  const message = declared.text.replace(PLACEHOLDER, (slot, key: string) => {
    if (fillers[key] === undefined) throw new Error(`the message "${name}" got no value for ${slot}`);
    return String(fillers[key]);
  });
  const { code = name, severity, isSummary, isAnswer, isDetail } = declared;
  const { resource, field, file, line, column } = details;
  return { code, severity, message, isSummary, isAnswer, isDetail, resource, field, file, line, column };
}

export class Messages<T extends Table = Table> {
  constructor(readonly table: T) {}

  readonly result: ByCode<T, Result> = (code, ...[details]) => toResult(this.table, code, details);

  /** An error to throw, for input with which the work cannot go on. */
  readonly failure: ByCode<T, InputError> = (code, ...[details]) => new InputError(toResult(this.table, code, details));

  reportTo(results: Result[]): ByCode<T, void> {
    return reporter(this.table, results);
  }
}

/** A function's `report`, which adds to these results. */
export function reporter<T extends Table>(table: T, results: Result[]): ByCode<T, void> {
  return (code, ...[details]) => {
    results.push(toResult(table, code, details));
  };
}
