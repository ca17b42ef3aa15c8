/** Finds the list elements that the API server means by `[port=80,protocol="TCP"]`. */
import { equal, getIn, isAbsent, type Node, type Sequence, textOf, toNode } from '../../../yaml';
import { DEFAULT_PROTOCOL } from '../../pairing';
import type { Condition } from './copied-syntax';

const NULL = toNode(null);

/** As in jq, what is missing counts as null. */
function valueAt(element: Node | undefined, { path }: Condition): Node {
  return getIn(element, path) ?? NULL;
}

export function holds(element: Node | undefined, condition: Condition): boolean {
  return equal(valueAt(element, condition), condition.value) === condition.isEqual;
}

function isProtocol({ path }: Condition): boolean {
  return path[0] === 'protocol';
}

function omits(element: Node | undefined, key: Condition): boolean {
  return isAbsent(valueAt(element, key));
}

/** A port's protocol is TCP unless given. A comparison with null still asks whether it is given. */
export function agrees(element: Node | undefined, key: Condition): boolean {
  const isDefaulted = isProtocol(key) && omits(element, key) && !isAbsent(key.value);
  return isDefaulted ? (textOf(key.value) === DEFAULT_PROTOCOL) === key.isEqual : holds(element, key);
}

/** The default of any other key is unknown here. */
function mayAgree(element: Node | undefined, key: Condition): boolean {
  return agrees(element, key) || (omits(element, key) && !isProtocol(key));
}

/**
 * The server names an element by all its keys, also by those that it filled in itself. An element that omits one counts
 * only if no other could be meant. `isEnd` says that the path stops at the element.
 */
export function positionsNamedBy(keys: readonly Condition[], list: Sequence, { isEnd }: { isEnd: boolean }): number[] {
  const { items } = list;
  const positions = [...items.keys()];
  const certain = positions.filter((at) => keys.every((key) => agrees(items[at], key)));
  // Once a whole element is stripped, a second run must not settle for its neighbour.
  if (certain.length > 0 || isEnd) return certain;
  const possible = positions.filter(
    (at) => keys.some((key) => holds(items[at], key)) && keys.every((key) => mayAgree(items[at], key)),
  );
  return possible.length === 1 ? possible : [];
}
