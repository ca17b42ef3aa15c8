/** Changes to every field of an object: those that it has, those that its schema allows, and those that the server adds. */
import { createHash } from 'node:crypto';

const COMBINATIONS = 5;

/** Of the keys that an object lacks, a run tries one in so many. */
const ONE_IN = process.env.ALL_MUTATIONS ? 1 : 5;

const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

const ZEROS = { string: '', integer: 0, number: 0, boolean: false, array: [], object: {} };

/** Follows references. A quantity, or a field that takes a number or a string, gets a type of ours. */
function resolve(schema, schemas) {
  const name = (schema?.$ref ?? schema?.allOf?.[0].$ref)?.split('/').at(-1);
  if (name?.endsWith('.Quantity')) return { type: 'quantity' };
  if (name?.endsWith('.IntOrString')) return { type: 'integer' };
  return name ? schemas[name] : (schema ?? {});
}

class Mutator {
  found = [];
  drawn = 0;

  constructor(schemas, seed) {
    this.schemas = schemas;
    this.seed = seed;
  }

  /** A number below the limit, which depends only on the seed and on how many were drawn before. */
  draw(limit) {
    return createHash('sha256').update(`${this.seed} ${this.drawn++}`).digest().readUInt32BE() % limit;
  }

  pick(choices) {
    return choices[this.draw(choices.length)];
  }

  inside(schema, step) {
    const inner = typeof step === 'number' ? schema.items : (schema.properties?.[step] ?? schema.additionalProperties);
    return resolve(inner, this.schemas);
  }

  madeUp(schema) {
    if (schema.enum) return this.pick(schema.enum);
    if (schema.type === 'array') return [this.madeUp(this.inside(schema, 0))];
    if (schema.type !== 'object')
      return { string: 'x', boolean: true, quantity: '2' }[schema.type] ?? this.pick([2, 3]);
    const keys = schema.required ?? (schema.additionalProperties ? ['x'] : schema.properties?.name ? ['name'] : []);
    return Object.fromEntries(keys.map((key) => [key, this.madeUp(this.inside(schema, key))]));
  }

  otherValues(value, schema) {
    if (schema.enum) return schema.enum.filter((each) => each !== value);
    if (typeof value === 'boolean') return [!value];
    if (typeof value === 'number') return [value + this.pick([1, 2]), value - 1];
    if (Array.isArray(value)) return value.length > 1 ? [[], value.toReversed()] : [[]];
    if (isMap(value)) return [{}];
    const raised = value.replace(/\d+/, (digits) => Number(digits) + 1);
    return ['', raised === value ? `${value}x` : raised];
  }

  add(path, values) {
    this.found.push(...values.map((value) => [{ path, value }]));
  }

  /** A volume has one source, so any other key would only make it invalid. */
  addMissing(map, schema, path) {
    if (path.at(-2) === 'volumes') return;
    const keys = schema.additionalProperties ? ['x'] : Object.keys(schema.properties ?? {});
    for (const key of keys.filter((each) => !(each in map) && this.draw(ONE_IN) === 0)) {
      const field = this.inside(schema, key);
      const values = field.enum ?? [ZEROS[field.type] ?? '0', this.madeUp(field)];
      this.add(
        [...path, key],
        [...new Set(values.map((each) => JSON.stringify(each)))].map((each) => JSON.parse(each)),
      );
    }
  }

  visit(value, live, schema, path) {
    if (path.length > 0) this.add(path, [undefined, ...this.otherValues(value, schema)]);
    if (typeof value !== 'object') return;
    if (isMap(value)) {
      this.addMissing(value, schema, path);
      for (const key of Object.keys(live ?? {})) if (!(key in value)) this.add([...path, key], [live[key]]);
    }
    for (const step of isMap(value) ? Object.keys(value) : value.keys())
      this.visit(value[step], live?.[step], this.inside(schema, step), [...path, step]);
  }
}

/** Undefined if one edit has taken away the place of another. */
function withEdits(object, edits) {
  const copy = JSON.parse(JSON.stringify(object));
  for (const { path, value } of edits) {
    const parent = path.slice(0, -1).reduce((node, step) => node?.[step], copy);
    const step = path.at(-1);
    if (Array.isArray(parent) ? step >= parent.length : !isMap(parent)) return undefined;
    if (Array.isArray(parent) && value === undefined) parent.splice(step, 1);
    else parent[step] = value === undefined ? undefined : JSON.parse(JSON.stringify(value));
  }
  return JSON.parse(JSON.stringify(copy));
}

const describe = ({ path, value }) => `${path.join('.')}: ${JSON.stringify(value) ?? 'removed'}`;

/** Other values here make another object, or are the server's to write. */
const NOT_CONTENT = ['apiVersion', 'kind', 'metadata', 'status'];

/** The uid is chosen by the server, so no manifest can have it. */
const isWritable = ([edit], live) => !NOT_CONTENT.includes(edit.path[0]) && !describe(edit).includes(live.metadata.uid);

/** Each has one edit, except for a few that have two. The seed chooses those, the added keys and their values. */
export function mutationsOf(before, live, { schema, schemas, seed }) {
  const mutator = new Mutator(schemas, `${seed} ${before.kind} ${before.metadata.name}`);
  mutator.visit(before, live, schema, []);
  const singles = mutator.found.filter((edits) => isWritable(edits, live));
  const pairs = Array.from({ length: COMBINATIONS }, () => [...mutator.pick(singles), ...mutator.pick(singles)]);
  const byTitle = new Map([...singles, ...pairs].map((edits) => [edits.map(describe).join(' and '), edits]));
  return [...byTitle].flatMap(([title, edits]) => {
    const after = withEdits(before, edits);
    return after ? { title: `${before.kind} ${before.metadata.name} ${title}`, before, after } : [];
  });
}
