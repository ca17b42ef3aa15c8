/** The parts of a Go template. */
import type { Json } from '../../../../yaml';

export type Term =
  | { readonly type: 'literal'; readonly value: Json }
  | { readonly type: 'function'; readonly name: string }
  /** `.a.b`, `$x.a` or `(PIPELINE).a`. The dot counts as a variable. */
  | { readonly type: 'fields'; readonly start: string | Pipeline; readonly fields: readonly string[] };

/** A value, or a function and its arguments. */
export type Command = readonly Term[];

/** Each command's result is the last argument of the next. */
export type Pipeline = readonly Command[];

/** What is between `{{` and `}}`. */
export interface Action {
  /** Empty for an action that prints or declares. */
  readonly keyword: string;
  /** The variables before `:=`. */
  readonly declared: readonly string[];
  readonly pipeline: Pipeline;
}

/** An action, with what it encloses if it is an `if`, a `with` or a `range`. */
export interface Block extends Action {
  readonly body: Template;
  readonly otherwise: Template;
}

export type Template = readonly (string | Block)[];
