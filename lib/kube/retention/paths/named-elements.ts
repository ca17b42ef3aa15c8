/** Finds the list elements that the API server means by `[port=80,protocol="TCP"]`. */
import { groupBy } from '../../../krm';
import { equal, fingerprint, getIn, isAbsent, type Node, type Sequence, textOf, toNode } from '../../../yaml';
import { DEFAULT_PROTOCOL } from '../../pairing';
import type { Comparison } from './copied-syntax';

const NULL = toNode(null);

/** As in jq, what is missing counts as null. */
function valueAt(element: Node | undefined, { path }: Comparison): Node {
  return getIn(element, path) ?? NULL;
}

export function holds(element: Node | undefined, comparison: Comparison): boolean {
  return equal(valueAt(element, comparison), comparison.value) === comparison.isEqual;
}

function isProtocol({ path }: Comparison): boolean {
  return path[0] === 'protocol';
}

function omits(element: Node | undefined, key: Comparison): boolean {
  return isAbsent(valueAt(element, key));
}

/** A port's protocol is TCP unless given. A comparison with null still asks whether it is given. */
export function agrees(element: Node | undefined, key: Comparison): boolean {
  const isDefaulted = isProtocol(key) && omits(element, key) && !isAbsent(key.value);
  return isDefaulted ? (textOf(key.value) === DEFAULT_PROTOCOL) === key.isEqual : holds(element, key);
}

/** The default of any other key is unknown here. */
function mayAgree(element: Node | undefined, key: Comparison): boolean {
  return agrees(element, key) || (omits(element, key) && !isProtocol(key));
}

/** A list's positions by the fingerprint of one key's value. */
type Index = ReadonlyMap<string, readonly number[]>;

/** There may be a path for each element of a long list, so the list is gone through only once for each key. */
const indexes = new WeakMap<Sequence, Map<string, Index>>();

function indexBy(key: Comparison, list: Sequence): Index {
  const byKey = indexes.get(list) ?? new Map<string, Index>();
  const name = key.path.join();
  const index = byKey.get(name) ?? groupBy(list.items.keys(), (at) => fingerprint(valueAt(list.items[at], key)));
  indexes.set(list, byKey.set(name, index));
  return index;
}

/** The positions worth trying: those that have a key's value or omit the key, for the key that leaves the fewest. */
function candidatesFor(keys: readonly Comparison[], list: Sequence): number[] {
  const groupsByKey = keys.map((key) => {
    const values = new Set([key.value, NULL].map(fingerprint));
    return [...values].map((value) => indexBy(key, list).get(value) ?? []);
  });
  const sizeOf = (groups: readonly (readonly number[])[]): number =>
    groups.reduce((sum, { length }) => sum + length, 0);
  const [fewest = []] = groupsByKey.sort((a, b) => sizeOf(a) - sizeOf(b));
  return fewest.flat().sort((a, b) => a - b);
}

/**
 * The server names an element by all its keys, also by those that it filled in itself. An element that omits one counts
 * only if no other could be meant. `isEnd` says that the path stops at the element.
 */
export function positionsNamedBy(keys: readonly Comparison[], list: Sequence, { isEnd }: { isEnd: boolean }): number[] {
  const { items } = list;
  const candidates = candidatesFor(keys, list);
  const certain = candidates.filter((at) => keys.every((key) => agrees(items[at], key)));
  // Once a whole element is stripped, a second run must not settle for its neighbour.
  if (certain.length > 0 || isEnd) return certain;
  const possible = candidates.filter(
    (at) => keys.some((key) => holds(items[at], key)) && keys.every((key) => mayAgree(items[at], key)),
  );
  return possible.length === 1 ? possible : [];
}
