/** Nodes as values: built from, turned into and compared like plain data. */
import { column } from './lines';
import { type Amendment, isReadFrom, latestAmendments, Mapping, type Node, Scalar, Sequence } from './node';
import { type ScannedText, Trait } from './source';

/** Plain data, with nodes allowed anywhere in it. Keys whose value is undefined are left out. */
export type Value = Node | string | number | boolean | null | readonly Value[] | Fields;
export interface Fields {
  readonly [key: string]: Value | undefined;
}

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

function isList(value: Value): value is readonly Value[] {
  return Array.isArray(value);
}

/** A node for plain data. A string stays a string whatever it looks like, and nodes in the data are kept. */
export function toNode(value: Value): Node {
  if (typeof value === 'string') return new Scalar(value, false);
  if (value === null || typeof value !== 'object') return new Scalar(String(value), true);
  if (value instanceof Scalar || value instanceof Mapping || value instanceof Sequence) return value;
  return isList(value) ? Sequence.of(value.map(toNode)) : toMapping(value);
}

/** A map of the fields that are not undefined. */
export function toMapping(fields: Fields): Mapping {
  const pairs: [string, Node][] = [];
  for (const key of Object.keys(fields)) {
    const value = fields[key];
    if (value !== undefined) pairs.push([key, toNode(value)]);
  }
  return Mapping.of(pairs);
}

/** For reading only: spelling is lost, and integers beyond 2^53 are rounded. */
export function toJson(node: Node): Json {
  if (node instanceof Sequence) return node.items.map(toJson);
  if (node instanceof Mapping) return Object.fromEntries(node.entries().map(([key, value]) => [key, toJson(value)]));
  const { value } = node;
  return typeof value === 'bigint' ? Number(value) : value;
}

/** The source of a collection whose text alone says what it means. */
function selfContained({ source, at, edited }: Mapping | Sequence): ScannedText | undefined {
  return source && !edited && !source.has(at, Trait.Aliases) && !source.endsUnterminated(at) ? source : undefined;
}

/** The same text at the same indentation means the same, which spares decoding it. */
function haveSameText(a: Mapping | Sequence, b: Mapping | Sequence): boolean {
  const sourceOfA = selfContained(a);
  const sourceOfB = selfContained(b);
  if (!sourceOfA || !sourceOfB) return false;
  if (sourceOfA.spelling(a.at) !== sourceOfB.spelling(b.at)) return false;
  if (sourceOfA.has(a.at, Trait.Flow)) return true;
  return column(sourceOfA.text, sourceOfA.start(a.at)) === column(sourceOfB.text, sourceOfB.start(b.at));
}

/**
 * The column of a block map, and the text of each entry that it was read with but for the amended ones. Undefined where
 * that alone may not say what they mean.
 */
function textBesides(amendments: readonly Amendment[], { source, at }: Mapping): string | undefined {
  if (!source?.has(at, Trait.Searchable) || source.has(at, Trait.Flow)) return undefined;
  if (source.properties.size > 0 || source.endsUnterminated(at)) return undefined;
  const amended = amendments.map(({ key }) => source.findValue(at, key));
  let text = String(column(source.text, source.start(at)));
  const end = source.next(at);
  // The keys of a searchable map are scalars, so a value is the very next node.
  for (let key = at + 1; key < end; key = source.next(key + 1)) {
    if (!amended.includes(key + 1)) text += `\0${source.text.slice(source.start(key), source.end(key + 1))}`;
  }
  return text;
}

/** An edited map and what is read back from its new text mostly do. Then only the amended keys need decoding. */
function haveSameTextBesides(amendments: readonly Amendment[], amended: Mapping, read: Mapping): boolean {
  const text = amendments.length > 0 && !read.edited ? textBesides(amendments, amended) : undefined;
  return text !== undefined && text === textBesides(amendments, read);
}

/** Whether two nodes mean the same to Kubernetes. The order of keys does not count. */
export function equal(a: Node | undefined, b: Node | undefined): boolean {
  if (a === b) return true;
  if (a instanceof Scalar && b instanceof Scalar) {
    return (a.text === b.text && a.implicit === b.implicit) || a.value === b.value;
  }
  if (a instanceof Mapping && b instanceof Mapping) {
    const areSamePlace = !b.edited && isReadFrom(a, b.source, b.at);
    if (areSamePlace || haveSameText(a, b)) return true;
    const amendments = latestAmendments(a.amendment);
    if (haveSameTextBesides(amendments, a, b)) return amendments.every(({ key, value }) => equal(value, b.get(key)));
    const { keys, values } = a;
    return keys.length === b.size && keys.every((key, position) => equal(values[position], b.get(key)));
  }
  if (a instanceof Sequence && b instanceof Sequence) {
    return haveSameText(a, b) || (a.size === b.size && a.items.every((item, index) => equal(item, b.items[index])));
  }
  return false;
}

/** A string that equal nodes share. */
export function fingerprint(node: Node): string {
  if (node instanceof Sequence) return `[${node.items.map(fingerprint).join()}]`;
  if (node instanceof Scalar) {
    const { value } = node;
    return typeof value === 'string' ? JSON.stringify(value) : String(value);
  }
  const pairs = node.entries().map(([key, value]) => JSON.stringify(key) + fingerprint(value));
  return `{${pairs.sort().join()}}`;
}
