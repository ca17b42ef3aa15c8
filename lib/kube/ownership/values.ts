/** Compares a manifest's value with the live one, and shows them. */
import {
  entriesOf,
  equal,
  hasMapAsKey,
  isAbsent,
  itemsOf,
  Mapping,
  type Node,
  type Path,
  Scalar,
  Sequence,
  textOf,
  toJson,
} from '../../yaml';
import { sameQuantity } from '../quantity';

const MAPS_OF_QUANTITIES = new Set<unknown>([
  'limits',
  'requests',
  'hard',
  'capacity',
  'overhead',
  'podFixed',
  'min',
  'max',
  'default',
  'defaultRequest',
  'minAllowed',
  'maxAllowed',
]);
const QUANTITIES = new Set<unknown>(['sizeLimit', 'averageValue', 'divisor']);

const MAX_SHOWN = 80;

/** The server respells quantities, but elsewhere `1.0` and `1` are different texts. */
function isQuantity(path: Path): boolean {
  return MAPS_OF_QUANTITIES.has(path.at(-2)) || QUANTITIES.has(path.at(-1));
}

export function isSameValue(declared: Node | undefined, live: Node | undefined, path: Path): boolean {
  if (equal(declared, live) || (isAbsent(declared) && isAbsent(live))) return true;
  if (declared instanceof Mapping && live instanceof Mapping) {
    const keys = new Set([...declared.keys, ...live.keys]);
    return [...keys].every((key) => isSameValue(declared.get(key), live.get(key), [...path, key]));
  }
  if (declared instanceof Sequence && live instanceof Sequence) {
    const isSameItem = (item: Node, position: number): boolean =>
      isSameValue(item, live.items[position], [...path, position]);
    return declared.size === live.size && declared.items.every(isSameItem);
  }
  return isQuantity(path) && sameQuantity(textOf(declared) ?? '', textOf(live) ?? '');
}

/** Whether the cluster gets something else: the value holds SOPS's ciphertext, or a template's `{{ placeholder }}`. */
export function isUnreadable(node: Node): boolean {
  if (node instanceof Scalar) return node.text.startsWith('ENC[');
  return (
    hasMapAsKey(node) || itemsOf(node).some(isUnreadable) || entriesOf(node).some(([, value]) => isUnreadable(value))
  );
}

/** As JSON on one line, cut short if it is long. */
export function showValue(node: Node): string {
  const text = node instanceof Scalar && typeof node.value === 'bigint' ? node.text : JSON.stringify(toJson(node));
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}
