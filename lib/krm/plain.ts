/** Between nodes and the plain values that a function's author works with. */
import type { Plain } from '../../types/sdk';
import {
  entriesOf,
  equal,
  formatPath,
  getIn,
  Mapping,
  type Node,
  type Path,
  Scalar,
  Sequence,
  setIn,
  toNode,
} from '../yaml';
import { ANNOTATIONS, isTransient } from './annotations';

export function toPlain(node: Node): Plain {
  if (node instanceof Sequence) return node.items.map(toPlain);
  if (node instanceof Scalar) return node.value;
  return Object.fromEntries(node.entries().map(([key, value]) => [key, toPlain(value)]));
}

function isPlainScalar(value: unknown): value is string | number | bigint | boolean | null {
  return value === null || ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value);
}

/** As for JSON, a key whose value is undefined is left out, and a date is its text. Throws for what JSON would lose. */
export function fromPlain(value: unknown, path: Path = []): Node {
  if (value instanceof Scalar || value instanceof Mapping || value instanceof Sequence) return value;
  if (isPlainScalar(value)) return typeof value === 'bigint' ? new Scalar(String(value), true) : toNode(value);
  if (Array.isArray(value)) return Sequence.of(Array.from(value, (item, index) => fromPlain(item, [...path, index])));
  const type = Object.prototype.toString.call(value).slice('[object '.length, -1);
  const { toJSON } = Object(value) as { toJSON?: unknown };
  if (typeof toJSON === 'function' && !ArrayBuffer.isView(value)) return fromPlain(toJSON.call(value), path);
  if (type !== 'Object') {
    const what = value === undefined || typeof value === 'number' ? String(value) : `a ${type}`;
    throw new TypeError(`${formatPath(path) || 'an object'} cannot be ${what}, since YAML has no such value`);
  }
  const fields = Object.entries(value as object).filter(([, each]) => each !== undefined);
  return Mapping.of(fields.map(([key, each]) => [key, fromPlain(each, [...path, key])]));
}

export function mappingFromPlain(object: unknown): Mapping {
  const node = fromPlain(object);
  if (node instanceof Mapping) return node;
  throw new TypeError('expected a plain object with apiVersion, kind and metadata');
}

/** As in `'spec.replicas'`. A key further down may have dots, but these are at the top of an object. */
export function isDottedPath(step: unknown): boolean {
  return typeof step === 'string' && /^(spec|metadata|data|status)\./.test(step);
}

/** A path in one string would just find nothing, or make a key of that name. */
export function requirePath(path: unknown): asserts path is Path {
  if (Array.isArray(path) && !isDottedPath(path[0])) return;
  throw new TypeError(`a path is a list such as ['spec', 'replicas'], not ${JSON.stringify(path)}`);
}

/** With a version or without a kind, the test would never hold, and a validator would pass everything. */
export function requireType(group: string, kind: string | undefined): void {
  if (kind !== undefined && group !== 'v1' && !group.includes('/')) return;
  throw new TypeError(
    "is takes a group without a version, and a kind, as in is('apps', 'Deployment') and is('', 'Pod')",
  );
}

/** The object as its file has it, without the annotations that an orchestrator adds for the length of a run. */
export function withoutTransient(object: Mapping): Mapping {
  const [metadata, annotations] = [object.get('metadata'), getIn(object, ANNOTATIONS)];
  if (!(metadata instanceof Mapping && annotations instanceof Mapping)) return object;
  const own = annotations.filter((key) => !isTransient(key));
  if (own === annotations) return object;
  return object.with(
    'metadata',
    own.size > 0 ? metadata.with('annotations', own) : metadata.filter((key) => key !== 'annotations'),
  );
}

/** Without those annotations, kpt would take the object for a new one and move it to another file. */
export function withTransientOf(old: Mapping, object: Mapping): Mapping {
  const annotations = getIn(old, ANNOTATIONS);
  if (!annotations || equal(annotations, getIn(object, ANNOTATIONS))) return object;
  let restored: Node = object;
  for (const [key, value] of entriesOf(annotations)) {
    const path = [...ANNOTATIONS, key];
    if (isTransient(key) && !getIn(restored, path)) restored = setIn(restored, path, value);
  }
  return restored instanceof Mapping ? restored : object;
}
