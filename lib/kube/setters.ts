/** kpt's setters: a pattern such as `${image}:${tag}` in a comment, and the value that they give it. */
import { literally } from './regular-expression';

export const SETTER_MARK = '# kpt-set: ';

export type Setters = ReadonlyMap<string, string>;

const REFERENCE = /\$\{([^}]*)\}/g;

export function namesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].map(([, name = '']) => name);
}

/** A regular expression in which each name is what `sourceOf` says, and the rest is plain text. */
function expressionFor(pattern: string, sourceOf: (name: string) => string): string {
  // Splitting by a group leaves the names at the odd positions.
  const parts = pattern.split(REFERENCE);
  return parts.map((part, position) => (position % 2 === 1 ? sourceOf(part) : literally(part))).join('');
}

/** What the names stand for in a field's value. Each takes as much as it can, and of a repeated one the last counts. */
function derive(pattern: string, current: string): Setters {
  const [, ...parts] = new RegExp(expressionFor(pattern, () => '([^\\n]*)')).exec(current) ?? [];
  if (parts.length === 0 || parts.includes('')) return new Map();
  return new Map(namesIn(pattern).map((name, position) => [name, parts[position] ?? '']));
}

/** Names that are neither given nor to be derived stay in the text. */
function substitute(pattern: string, setters: Setters, current: string): string {
  const lacksSome = namesIn(pattern).some((name) => !setters.has(name));
  const derived = lacksSome ? derive(pattern, current) : undefined;
  return pattern.replace(REFERENCE, (reference, name: string) => setters.get(name) ?? derived?.get(name) ?? reference);
}

/** Whether the value is the pattern with the given setters, and with anything for the other names. */
function fits(pattern: string, setters: Setters, current: string): boolean {
  const sourceOf = (name: string): string => {
    const given = setters.get(name);
    return given === undefined ? '[^\\n]+' : literally(given);
  };
  return new RegExp(`^${expressionFor(pattern, sourceOf)}$`).test(current);
}

/**
 * Deriving alone may never settle. Under `${x}-${y}` with only y=`p-q`, the value `a-p-q` would become `a-p-p-q`, and
 * grow with each render. And nothing is derived from `-b`, which an empty x has made. So in both cases a value that fits
 * stays.
 */
export function valueFor(pattern: string, setters: Setters, current: string): string {
  const value = substitute(pattern, setters, current);
  const wouldGoOn = value !== current && substitute(pattern, setters, value) !== value;
  const isIncomplete = namesIn(value).length > 0;
  return (wouldGoOn || isIncomplete) && fits(pattern, setters, current) ? current : value;
}
