/** Which of an object's owned fields a syncer would set back. */
import type { Resource } from '../../lib/krm';
import { Mapping, type Path } from '../../lib/yaml';
import { isInUnmergedList } from './frozen-lists';
import { entersList } from './lists';

/** The maps of the built-in kinds that are applied as a whole, so that a key which somebody adds is erased. */
const ATOMIC_MAPS = new Set(['namespaceSelector', 'nodeSelector', 'objectSelector', 'selector']);

function isInAtomicMap(object: Resource, path: Path): boolean {
  const isAtomicMap = (depth: number): boolean =>
    ATOMIC_MAPS.has(String(path[depth])) && object.nodeAt(...path.slice(0, depth + 1)) instanceof Mapping;
  return path.slice(0, -1).some((_, depth) => isAtomicMap(depth));
}

/**
 * A syncer leaves alone what the manifest does not mention, unless it writes something around that as a whole. Any list
 * counts, since whether it is merged depends on the kind and on the way of applying.
 */
export function wouldBeReverted(object: Resource, path: Path): boolean {
  return declares(object, path) || entersList(path) || isInAtomicMap(object, path);
}

/** Whether even a server-side apply, which merges lists by their keys, writes something around the field as a whole. */
export function isInAtomic(object: Resource, path: Path): boolean {
  return isInUnmergedList(object, path) || isInAtomicMap(object, path);
}

export function declares(object: Resource, path: Path): boolean {
  return spellingsOf(object, path).some((each) => object.nodeAt(...each));
}

/** The path and its twin, if it has one: a Secret's `stringData` arrives as `data`, and a syncer may look at either. */
export function spellingsOf(object: Resource, path: Path): Path[] {
  const [map, ...rest] = path;
  const isSecretValue = object.is('', 'Secret') && (map === 'data' || map === 'stringData');
  const inStringData = ['stringData', ...rest];
  return isSecretValue && object.nodeAt(...inStringData) ? [['data', ...rest], inStringData] : [path];
}
