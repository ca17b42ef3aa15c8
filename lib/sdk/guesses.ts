/**
 * A config's scalars are read as text, and get their types from the schema. Where a validator does not say its types, each
 * text is tried as what it looks like, then as text, then as a list, until the validator takes it.
 */
import type { Schema } from '../krm';
import { decodeText } from '../krm/config';
import { subschema } from '../krm/schema';
import { type Json, type Path, toPointer } from '../yaml';
import type { JsonObject } from './checker';

const TEXT: Schema = { type: 'string' };
const NUMBER_OR_BOOLEAN: Schema = { type: ['number', 'boolean'] };

export function valueAt(values: Json, path: Path): Json | undefined {
  return path.reduce<Json | undefined>((parent, step) => (Object(parent) as JsonObject)[step], values);
}

/** The types to try, in order. `1.10` is likelier to be text than a number, since no number is printed so. */
function readingsOf(text: string, path: Path): Schema[] {
  const looksTyped = JSON.stringify(decodeText(text, NUMBER_OR_BOOLEAN, path)) === text;
  const scalars = looksTyped ? [NUMBER_OR_BOOLEAN, TEXT] : [TEXT, NUMBER_OR_BOOLEAN];
  const isListItem = typeof path.at(-1) === 'number';
  return isListItem ? scalars : [...scalars, { type: text.trimStart().startsWith('{') ? 'object' : 'array' }];
}

export class Guesses {
  /** How many readings of the text at each pointer have been refused. */
  private readonly refused = new Map<string, number>();
  /** The pointers at which the last `values` had a guess with another reading left. */
  private readonly open = new Set<string>();

  constructor(
    private readonly given: JsonObject,
    private readonly schema: Schema,
  ) {}

  get values(): JsonObject {
    this.open.clear();
    return this.read(this.given, this.schema, []) as JsonObject;
  }

  private read(value: Json, schema: Schema | undefined, path: Path): Json {
    if (typeof value === 'string' && schema?.type === undefined) {
      const pointer = toPointer(path);
      const [guess, ...others] = readingsOf(value, path).slice(this.refused.get(pointer));
      if (others.length > 0) this.open.add(pointer);
      const reading = decodeText(value, guess, path);
      return typeof reading === 'object' ? this.read(reading, undefined, path) : reading;
    }
    if (Array.isArray(value)) return value.map((item, index) => this.read(item, schema?.items, [...path, index]));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, this.read(each, subschema(schema, key), [...path, key])]),
    );
  }

  /** Moves on to the next reading at each of these paths that has one. Returns whether any had. */
  revise(paths: readonly Path[]): boolean {
    const pointers = new Set(paths.map(toPointer).filter((pointer) => this.open.has(pointer)));
    for (const pointer of pointers) this.refused.set(pointer, (this.refused.get(pointer) ?? 0) + 1);
    return pointers.size > 0;
  }
}
