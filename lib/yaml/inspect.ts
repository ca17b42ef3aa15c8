/** Questions about the text behind a node. */
import { countUpTo, endsLine, nextLine, skipSpaces } from './lines';
import { isAbsent, Mapping, type Node } from './node';
import { getIn, type Path } from './path';
import { Form, type Source } from './source';

function pathTo(source: Source, root: number, node: number): Path {
  if (node === root) return [];
  const parent = source.parent(node);
  let [position, previous] = [0, node];
  for (let child = parent + 1; child < node; child = source.next(child)) [position, previous] = [position + 1, child];
  return [...pathTo(source, root, parent), source.form(parent) === Form.Mapping ? source.keyText(previous) : position];
}

/** A few are enough to show the fault, and each costs a walk to the root. */
const MAX_DUPLICATES = 20;

/** The keys that appear twice in one map, anywhere in the text that the node was read from. */
export function duplicateKeys({ source, at }: Node): Path[] {
  const found: Path[] = [];
  if (!source) return found;
  const { unusualMaps: maps } = source;
  for (const map of maps.slice(countUpTo(maps, at - 1), countUpTo(maps, source.next(at) - 1))) {
    const seen = new Set<string>();
    for (let node = map + 1; node < source.next(map); node = source.next(source.next(node))) {
      const key = source.keyText(node);
      if (seen.has(key) && !source.isMergeKey(node) && found.length < MAX_DUPLICATES)
        found.push([...pathTo(source, at, map), key]);
      seen.add(key);
    }
  }
  return found;
}

/** Whether some key is itself a map, which is how YAML reads a template's `{{ name }}`. */
export function hasMapAsKey(source: Source): boolean {
  for (let at = 0; at < source.size - 1; at++) {
    if (source.form(at) === Form.Mapping && source.next(at) > at + 1 && source.form(at + 1) === Form.Mapping)
      return true;
  }
  return false;
}

/** Whether a comment on a line of its own follows the text that the node was read from. */
export function isFollowedByComment({ source, at }: Node): boolean {
  if (!source || !endsLine(source.text, source.end(at))) return false;
  return source.text[skipSpaces(source.text, nextLine(source.text, source.end(at)))] === '#';
}

/** The line on which the path was read, or else as much of it as was there. Undefined for a node that is new. */
export function lineOf(root: Node, path: Path): number | undefined {
  const { source } = root;
  if (!source) return undefined;
  for (let depth = path.length; depth > 0; depth--) {
    const node = getIn(root, path.slice(0, depth));
    if (node?.source !== source) continue;
    const isValueOfKey = getIn(root, path.slice(0, depth - 1)) instanceof Mapping;
    const underItsKey = isValueOfKey && !isAbsent(node) && source.isBlockCollection(node.at);
    return source.position(underItsKey ? source.end(node.at - 1) : source.start(node.at)).line;
  }
  return source.position(source.start(root.at)).line;
}
