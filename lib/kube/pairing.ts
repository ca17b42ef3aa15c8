/** Tells list elements by their keys, since two versions of a list may differ in order. */
import { groupBy } from '../krm';
import { formatKey, getIn, isAbsent, type Node, type Path, quoteKey, Scalar, Sequence, textIn, textOf } from '../yaml';

/** The fields that can identify an element, best first. '' is the element itself, for lists of scalars. */
const KEYS = ['', 'port', 'containerPort', 'mountPath', 'name', 'clusterName', 'path'];
const WITH_PROTOCOL = ['port', 'containerPort'];

/** What the API server gives a port that states none. */
export const DEFAULT_PROTOCOL = 'TCP';

function keyOf(element: Node | undefined, key: string): string | undefined {
  const value = key === '' ? textOf(element) : textIn(element, key);
  return value !== undefined && WITH_PROTOCOL.includes(key)
    ? `${value}/${textIn(element, 'protocol') ?? DEFAULT_PROTOCOL}`
    : value;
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

function condition(element: Node | undefined, key: string): string {
  const node = key === '' ? element : getIn(element, [key]);
  const field = key === '' ? '@' : `@.${key}`;
  if (!(node instanceof Scalar) || isAbsent(node)) return `!${field}`;
  const { value } = node;
  return `${field}==${typeof value === 'string' ? quoteKey(value) : String(value)}`;
}

/** The fields that tell the element at `path[depth]` from the others of its list; none if only its position does. */
export function identifyingKeys(root: Node, path: Path, depth: number): string[] {
  const list = getIn(root, path.slice(0, depth));
  const [position, next] = path.slice(depth);
  const [key] = list instanceof Sequence && typeof position === 'number' ? uniqueKeys(list, position, next) : [];
  if (key === undefined) return [];
  return WITH_PROTOCOL.includes(key) ? [key, 'protocol'] : [key];
}

/** The path as JSONPath that still holds when lists are reordered, as in `webhooks[?@.name=='a'].clientConfig`. */
export function keyedPath(root: Node, path: Path): string {
  const steps = path.map((step, depth) => {
    if (typeof step === 'string') return formatKey(step);
    const keys = identifyingKeys(root, path, depth);
    const element = getIn(root, path.slice(0, depth + 1));
    return keys.length === 0 ? `[${step}]` : `[?${keys.map((key) => condition(element, key)).join(' && ')}]`;
  });
  return steps.join('').replace(/^\./, '');
}
