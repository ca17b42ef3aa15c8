/**
 * Everything that a function or a command can say stands in a table, in a file `messages.ts`, under a code:
 *
 *     const messages = new Messages({
 *       'other-manager': warning({ text: 'already managed by "{current}".', cause: '…', cure: '…' }),
 *     });
 *     report('other-manager', { resource, current: 'Helm' });
 *
 * The compiler checks that a report names a code of the table and fills each `{placeholder}` of its text. The build
 * collects the codes from these files, and `make docs` writes docs/findings.md from them.
 */
import { InputError } from './error';
import type { Resource } from './resource';
import type { Place, Result, Severity } from './result';

interface Message<Text extends string = string> {
  readonly severity: Severity;
  readonly text: Text;
  readonly cause?: string;
  readonly cure?: string;
  readonly isSummary?: boolean;
  readonly isAnswer?: boolean;
}

interface Explained<Text extends string> {
  readonly text: Text;
  /** For the manual, in Markdown, with links from `docs/`. */
  readonly cause: string;
  readonly cure: string;
}

export function error<Text extends string>(message: Explained<Text>): Message<NoInfer<Text>> {
  return { severity: 'error', ...message };
}

export function warning<Text extends string>(message: Explained<Text>): Message<NoInfer<Text>> {
  return { severity: 'warning', ...message };
}

export function info<Text extends string>(text: Text): Message<Text> {
  return { severity: 'info', text };
}

/** A function's end state, worded so that it reads the same on every render. */
export function summary<Text extends string>(text: Text): Message<Text> {
  return { severity: 'info', text, isSummary: true };
}

/** For a message that is what the user has asked for, so that output never folds it away among its like. */
export function answer<Text extends string>(message: Message<Text>): Message<Text> {
  return { ...message, isAnswer: true };
}

export type Table = Readonly<Record<string, Message>>;

type Filler = string | number | Resource;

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

export const PLACEHOLDER = /\{(\w+)\}/g;

function toResult(table: Table, code: string, details: Place = {}): Result {
  const declared = table[code];
  if (!declared) throw new Error(`no message has the code ${code}`);
  const fillers = details as Readonly<Record<string, Filler>>;
  const message = declared.text.replace(PLACEHOLDER, (_, name: string) => String(fillers[name]));
  const { severity, isSummary, isAnswer } = declared;
  const { resource, field, file, line, column } = details;
  return { code, severity, message, isSummary, isAnswer, resource, field, file, line, column };
}

export class Messages<T extends Table = Table> {
  constructor(readonly table: T) {}

  readonly result: ByCode<T, Result> = (code, ...[details]) => toResult(this.table, code, details);

  /** An error to throw, for input with which the work cannot go on. */
  readonly failure: ByCode<T, InputError> = (code, ...[details]) => new InputError(toResult(this.table, code, details));

  reportTo(results: Result[]): ByCode<T, void> {
    return (code, ...[details]) => {
      results.push(toResult(this.table, code, details));
    };
  }
}
