/** Finds a live field's place in a manifest. List elements are paired by key, since the two lists may differ in order. */
import { groupBy } from '../../lib/krm';
import {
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
} from '../../lib/yaml';

/** The fields that can identify an element, best first. '' is the element itself, for lists of scalars. */
const KEYS = ['', 'port', 'containerPort', 'mountPath', 'name', 'clusterName', 'path'];
const WITH_PROTOCOL = ['port', 'containerPort'];

function keyOf(element: Node | undefined, key: string): string | undefined {
  const value = key === '' ? textOf(element) : textIn(element, key);
  return value !== undefined && WITH_PROTOCOL.includes(key)
    ? `${value}/${textIn(element, 'protocol') ?? 'TCP'}`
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

/** 'unlisted' if the field is inside an element that the manifest lacks, 'keyless' if elements cannot be told apart. */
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

/** The path as JSONPath that still holds when lists are reordered, as in `webhooks[?@.name=='a'].clientConfig`. */
export function keyedPath(root: Node, path: Path): string {
  const steps = path.map((step, depth) => {
    if (typeof step === 'string') return formatKey(step);
    const list = getIn(root, path.slice(0, depth));
    const [key] = list instanceof Sequence ? uniqueKeys(list, step, path[depth + 1]) : [];
    if (key === undefined) return `[${step}]`;
    const keys = WITH_PROTOCOL.includes(key) ? [key, 'protocol'] : [key];
    return `[?${keys.map((each) => condition(getIn(list, [step]), each)).join(' && ')}]`;
  });
  return steps.join('').replace(/^\./, '');
}
