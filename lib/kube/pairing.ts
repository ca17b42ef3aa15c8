/** Tells list elements by their keys, since two versions of a list may differ in order. */
import { groupBy } from '../krm';
import {
  child,
  formatKey,
  getIn,
  isAbsent,
  type Node,
  type Path,
  quoteKey,
  Scalar,
  Sequence,
  textIn,
  textOf,
  toNode,
} from '../yaml';
import { listKeysOf } from './schemas';
import { isSecretText } from './secrets';

/** In place of a key, for a list of scalars. */
export const ELEMENT_ITSELF = '';

/** The fields that can identify an element of any kind's list, best first. */
const KEYS = [ELEMENT_ITSELF, 'port', 'containerPort', 'mountPath', 'name', 'clusterName', 'path'];
const WITH_PROTOCOL = ['port', 'containerPort'];

/** kustomize merges the lists of built-in kinds only, and by one field: a port's protocol does not count. */
export const KUSTOMIZE_MERGE_KEYS = ['containerPort', 'port', 'mountPath', 'name'];

/** What the API server gives a port that states none. */
export const DEFAULT_PROTOCOL = 'TCP';

export function statedKey(element: Node | undefined, key: string): Node | undefined {
  const value = key === ELEMENT_ITSELF ? element : child(element, key);
  return isAbsent(value) ? undefined : value;
}

/** The value of one of an element's keys once the API server has it. Undefined if that cannot be told. */
export function storedKey(element: Node | undefined, key: string): Node | undefined {
  return statedKey(element, key) ?? (key === 'protocol' ? toNode(DEFAULT_PROTOCOL) : undefined);
}

/** A key's value, in a language that writes strings as `quote` does. */
export function literal(node: Node | undefined, quote: (text: string) => string): string {
  const value = node instanceof Scalar ? node.value : null;
  return typeof value === 'string' ? quote(value) : String(value);
}

function keyOf(element: Node | undefined, key: string): string | undefined {
  const value = textOf(statedKey(element, key));
  if (value === undefined || !WITH_PROTOCOL.includes(key)) return value;
  return `${value}/${textIn(element, 'protocol') ?? DEFAULT_PROTOCOL}`;
}

const indexes = new WeakMap<Sequence, Map<string, Map<string | undefined, number[]>>>();

function positionsBy(list: Sequence, key: string): Map<string | undefined, number[]> {
  const byKey = indexes.get(list) ?? new Map<string, Map<string | undefined, number[]>>();
  const index = byKey.get(key) ?? groupBy(list.items.keys(), (position) => keyOf(list.items[position], key));
  indexes.set(list, byKey.set(key, index));
  return index;
}

/** The keys that tell this element from all others of its list. The field being copied cannot be one. */
function uniqueKeys(list: Sequence, position: number, copied: string | number | undefined): string[] {
  return KEYS.filter((key) => {
    const value = keyOf(list.items[position], key);
    return key !== copied && value !== undefined && positionsBy(list, key).get(value)?.length === 1;
  });
}

/** Stands for the position of an element that the manifest's list lacks. */
export const NEW_ELEMENT = -1;

/**
 * A live field's place in a manifest: 'unlisted' if it is inside an element that the manifest lacks, and 'keyless' if
 * elements cannot be told apart.
 */
export function pairPath(path: Path, live: Node, manifest: Node): Path | 'unlisted' | 'keyless' {
  const paired: (string | number)[] = [];
  for (const [depth, step] of path.entries()) {
    const liveList = getIn(live, path.slice(0, depth));
    if (typeof step === 'string' || !(liveList instanceof Sequence)) {
      paired.push(step);
      continue;
    }
    const declared = getIn(manifest, paired);
    const list = declared instanceof Sequence ? declared : Sequence.of([]);
    const keys = uniqueKeys(liveList, step, path[depth + 1]);
    const isUsedInManifest = (key: string): boolean => positionsBy(list, key).get(undefined)?.length !== list.size;
    const key = keys.find(isUsedInManifest) ?? keys[0];
    if (key === undefined) return 'keyless';
    const [position, rival] = positionsBy(list, key).get(keyOf(liveList.items[step], key)) ?? [];
    if (rival !== undefined) return 'keyless';
    if (position === undefined && depth < path.length - 1) return 'unlisted';
    paired.push(position ?? NEW_ELEMENT);
  }
  return paired;
}

/** The place of an object's field in another version of the object. Undefined if that lacks the field. */
export function placeIn(version: Node, object: Node, field: Path): Path | undefined {
  const paired = pairPath(field, object, version);
  const path = paired === 'keyless' ? field : paired;
  return path !== 'unlisted' && getIn(version, path) ? path : undefined;
}

/** The fields that tell the element at `path[depth]` from the others of its list; none if only its position does. */
export function identifyingKeys(root: Node, path: Path, depth: number): string[] {
  const list = getIn(root, path.slice(0, depth));
  const [position, next] = path.slice(depth);
  const [key] = list instanceof Sequence && typeof position === 'number' ? uniqueKeys(list, position, next) : [];
  if (key === undefined) return [];
  return WITH_PROTOCOL.includes(key) ? [key, 'protocol'] : [key];
}

/** The JSONPath step that selects an element, also as it is `declared` with a key left to the server. */
export function selectorFor(keys: readonly string[], element: Node | undefined, declared = element): string {
  const conditions = keys.map((key) => {
    const field = key === ELEMENT_ITSELF ? '@' : `@${formatKey(key)}`;
    const value = statedKey(element, key);
    if (!(value instanceof Scalar)) return `!${field}`;
    const isEqual = `${field}==${literal(value, quoteKey)}`;
    return statedKey(declared, key) ? isEqual : `(${isEqual} || !${field})`;
  });
  return `[?${conditions.join(' && ')}]`;
}

/** The path as JSONPath that still holds when lists are reordered, as in `webhooks[?@.name=='a'].clientConfig`. */
export function keyedPath(root: Node, path: Path): string {
  const steps = path.map((step, depth) => {
    if (typeof step === 'string') return formatKey(step);
    const keys = identifyingKeys(root, path, depth);
    return keys.length === 0 ? `[${step}]` : selectorFor(keys, getIn(root, path.slice(0, depth + 1)));
  });
  return steps.join('').replace(/^\./, '');
}

function guessedKeys(list: Sequence, position: number): [key: string, value: Node][] {
  return identifyingKeys(list, [position], 0).flatMap((key): [string, Node][] => {
    const value = getIn(list, [position, key]);
    return value instanceof Scalar ? [[key, value]] : [];
  });
}

/**
 * Positions, by the names that the API server gives elements: `[name="web"]`. Undefined unless each has its own name.
 * The keys are guessed, unless the list's schema names them.
 */
export function byElementName(list: Sequence, schema?: Node): Map<string, number> | undefined {
  const positions = new Map<string, number>();
  for (const [position, element] of list.items.entries()) {
    if (element instanceof Scalar) return undefined;
    const declared = listKeysOf(schema, element);
    const keys = declared.length > 0 ? declared : guessedKeys(list, position);
    if (keys.length === 0) return undefined;
    // The name is printed, and a key such as `path` may have a token in it.
    if (keys.some(([, value]) => isSecretText(textOf(value) ?? ''))) return undefined;
    const conditions = keys.map(([key, value]) => `${key}=${literal(value, JSON.stringify)}`);
    positions.set(`[${conditions.join(',')}]`, position);
  }
  return positions.size === list.size ? positions : undefined;
}
