/** The functions of Go, Sprig and Argo CD that ApplicationSets commonly use. A pipe gives each its last argument. */
import { posix } from 'node:path';
import { type Json, toNode, writeDocuments } from '../../../../yaml';
import { failure, isFilled, isMap, printed, unsupported, type Value, valueIn } from './values';

type TemplateFunction = (...args: Value[]) => Value;

const MAX_NAME_LENGTH = 253;
const MAX_INDENT = 1000;

/** Makes a text fit for a name. */
export function normalized(name: string): string {
  const replaced = name.toLowerCase().replace(/[^-a-z\d.]/gu, '-');
  return replaced.slice(0, MAX_NAME_LENGTH).replace(/^[-.]+|[-.]+$/g, '');
}

function text(value: Value): string {
  if (typeof value === 'string') return value;
  throw failure('gives a function something other than the string that it needs');
}

function integer(value: Value): number {
  if (typeof value === 'number' && Number.isInteger(value)) return value;
  throw failure('gives a function something other than the number that it needs');
}

function list(value: Value): Json[] {
  if (Array.isArray(value)) return value;
  throw unsupported('a function for lists on something else');
}

function ofTexts(work: (...texts: string[]) => Value): TemplateFunction {
  return (...args) => {
    if (args.length !== work.length) throw failure('gives a function the wrong number of arguments');
    return work(...args.map(text));
  };
}

function indexed(collection: Value, key: Value): Value {
  if (isMap(collection)) return valueIn(collection, text(key));
  const item = Array.isArray(collection) ? collection[integer(key)] : undefined;
  if (item === undefined) throw failure('asks index for an item that is not there');
  return item;
}

/** `dig "a" "b" FALLBACK MAP` */
function dig(...args: Value[]): Value {
  const [fallback, map] = args.slice(-2);
  let value = map;
  for (const key of args.slice(0, -2)) {
    if (!isMap(value)) throw failure('digs into something that is no map');
    value = valueIn(value, text(key));
    if (value === undefined) return fallback;
  }
  return value;
}

function areEqual(a: Value, b: Value): boolean {
  if (a === undefined || a === null || b === undefined || b === null) return (a ?? null) === (b ?? null);
  // Go refuses to compare an integer with a float, and here they cannot be told apart.
  if (typeof a === typeof b && (typeof a === 'string' || typeof a === 'boolean')) return a === b;
  throw unsupported('a comparison of other things than two strings or two booleans');
}

function printf(format: Value, ...args: Value[]): string {
  const formatted = text(format).replace(/%.?/gs, (verb) => {
    if (verb === '%%') return '%';
    const fits = (verb === '%v' && args.length > 0) || (verb === '%s' && typeof args[0] === 'string');
    if (!fits) throw unsupported(`printf with ${verb} in this way`);
    return printed(args.shift());
  });
  if (args.length > 0) throw unsupported('printf with spare arguments');
  return formatted;
}

function indent(width: Value, lines: Value): string {
  if (integer(width) < 0 || integer(width) > MAX_INDENT) throw unsupported(`an indent of ${integer(width)}`);
  const margin = ' '.repeat(integer(width));
  return margin + text(lines).replaceAll('\n', `\n${margin}`);
}

function trunc(length: Value, whole: Value): string {
  return integer(length) < 0 ? text(whole).slice(integer(length)) : text(whole).slice(0, integer(length));
}

export const FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  Object.entries<TemplateFunction>({
    index: (collection, ...keys) => keys.reduce(indexed, collection),
    dig,
    hasKey: (map, key) => isMap(map) && valueIn(map, text(key)) !== undefined,
    first: (items) => list(items).at(0),
    last: (items) => list(items).at(-1),
    join: (separator, items) => list(items).map(printed).join(text(separator)),
    splitList: ofTexts((separator, whole) => whole.split(separator)),

    eq: (value, ...others) => others.some((other) => areEqual(value, other)),
    ne: (a, b) => !areEqual(a, b),
    not: (value) => !isFilled(value),
    empty: (value) => !isFilled(value),
    default: (fallback, value) => (isFilled(value) ? value : fallback),
    coalesce: (...values) => values.find(isFilled),
    ternary: (ifTrue, ifFalse, condition) => (isFilled(condition) ? ifTrue : ifFalse),

    contains: ofTexts((part, whole) => whole.includes(part)),
    hasPrefix: ofTexts((prefix, whole) => whole.startsWith(prefix)),
    hasSuffix: ofTexts((suffix, whole) => whole.endsWith(suffix)),
    lower: ofTexts((whole) => whole.toLowerCase()),
    upper: ofTexts((whole) => whole.toUpperCase()),
    trim: ofTexts((whole) => whole.trim()),
    trimPrefix: ofTexts((prefix, whole) => (whole.startsWith(prefix) ? whole.slice(prefix.length) : whole)),
    trimSuffix: ofTexts((end, whole) => (whole.endsWith(end) ? whole.slice(0, whole.length - end.length) : whole)),
    replace: ofTexts((old, replacement, whole) => whole.replaceAll(old, () => replacement)),
    trunc,
    normalize: ofTexts(normalized),
    base: ofTexts((path) => posix.basename(path)),
    dir: ofTexts((path) => posix.dirname(path)),

    printf,
    toString: (value: Value) => printed(value),
    quote: (value) => (value === undefined || value === null ? '' : JSON.stringify(printed(value))),
    toJson: (value) => JSON.stringify(value ?? null),
    toYaml: (value) => writeDocuments([toNode(value ?? null)]).replace(/\n$/, ''),
    indent,
    nindent: (width, lines) => `\n${indent(width, lines)}`,
  }),
);
