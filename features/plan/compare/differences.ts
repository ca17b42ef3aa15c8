/** The fields in which two versions of an object differ. Only paths come out of here, never a value. */
import { isTransient, type Resource } from '../../../lib/krm';
import { equal, formatKey, getIn, isAbsent, Mapping, type Node, Scalar, Sequence } from '../../../lib/yaml';
import { isEncrypted, SOPS_METADATA } from '../../../lib/kube/sops';
import { identifyingKeys } from '../../../lib/kube/pairing';

/** As the API server names an element: `[name="web"]`. Undefined if only its position tells it from the others. */
function elementName(list: Sequence, position: number): string | undefined {
  const element = list.items[position];
  if (!(element instanceof Mapping)) return undefined;
  const conditions = identifyingKeys(list, [position], 0).flatMap((key) => {
    const node = element.get(key);
    if (!(node instanceof Scalar)) return [];
    return `${key}=${typeof node.value === 'string' ? JSON.stringify(node.value) : String(node.value)}`;
  });
  return conditions.length === 0 ? undefined : `[${conditions.join(',')}]`;
}

/** Undefined unless every element has a name. */
function byElementName(list: Sequence): Map<string, Node> | undefined {
  const named = new Map<string, Node>();
  for (const [position, element] of list.items.entries()) {
    const name = elementName(list, position);
    if (name === undefined) return undefined;
    named.set(name, element);
  }
  return named;
}

function inLists(before: Sequence, after: Sequence, path: string): string[] {
  const old = byElementName(before);
  const now = byElementName(after);
  if (!old || !now) {
    const pairsByPosition = before.size === after.size && after.items.every((item) => item instanceof Mapping);
    if (!pairsByPosition) return [path];
    return after.items.flatMap((item, position) => between(before.items[position], item, `${path}[${position}]`));
  }
  const names = new Set([...now.keys(), ...old.keys()]);
  const inElements = [...names].flatMap((name) => between(old.get(name), now.get(name), path + name));
  const oldOrder = [...old.keys()].filter((name) => now.has(name));
  const newOrder = [...now.keys()].filter((name) => old.has(name));
  const isReordered = oldOrder.some((name, position) => name !== newOrder[position]);
  return isReordered ? [path, ...inElements] : inElements;
}

/** Says whether the key of the map at `path` is no part of the object. */
type PassesOver = (path: string, key: string) => boolean;

const NO_ENTRIES = Mapping.of([]);
/** These mean the same when they are empty as when they are missing. */
const METADATA_MAP = /\.metadata\.(labels|annotations)$/;

function between(before: Node | undefined, after: Node | undefined, path: string, passesOver?: PassesOver): string[] {
  if (equal(before, after) || (isAbsent(before) && isAbsent(after))) return [];
  if (before instanceof Sequence && after instanceof Sequence) return inLists(before, after, path);
  const [old, now] = [before, after].map((node) => (isAbsent(node) && METADATA_MAP.test(path) ? NO_ENTRIES : node));
  if (!(old instanceof Mapping && now instanceof Mapping)) return [path];
  const keys = [...new Set([...now.keys, ...old.keys])].filter((key) => !passesOver?.(path, key));
  return keys.flatMap((key) => between(getIn(old, [key]), getIn(now, [key]), path + formatKey(key), passesOver));
}

/** The outermost paths that differ, with list elements named by their keys. */
export function changedPaths(before: Resource, after: Resource): string[] {
  const passesOver: PassesOver = (path, key) => {
    if (path === '.metadata.annotations') return isTransient(key);
    // Both are one object, so a namespace that is spelt out now is the one that it had.
    if (path === '.metadata') return key === 'namespace';
    if (path !== '') return false;
    return key === 'apiVersion' ? before.group === after.group : key === SOPS_METADATA && isEncrypted(after);
  };
  return between(before.node, after.node, '', passesOver).map((path) => path.replace(/^\./, ''));
}
