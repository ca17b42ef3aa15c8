/** Questions about the text behind a node. */
import { countUpTo, endsLine, nextLine, skipSpaces } from './lines';
import { isAbsent, Mapping, type Node } from './node';
import { getIn, type Path } from './path';
import { Form, type ScannedText } from './source';

/** The key or the list position under which a node stands in its parent. */
function stepTo(source: ScannedText, node: number): string | number {
  const parent = source.parent(node);
  let position = 0;
  let previousSibling = node;
  for (let child = parent + 1; child < node; child = source.next(child)) {
    position++;
    previousSibling = child;
  }
  return source.form(parent) === Form.Mapping ? source.keyText(previousSibling) : position;
}

export function pathTo(source: ScannedText, root: number, node: number): Path {
  return node === root ? [] : [...pathTo(source, root, source.parent(node)), stepTo(source, node)];
}

function unusualMapsIn(source: ScannedText, at: number): number[] {
  const { unusualMaps } = source;
  const firstInside = countUpTo(unusualMaps, at - 1);
  const firstBeyond = countUpTo(unusualMaps, source.next(at) - 1);
  return unusualMaps.slice(firstInside, firstBeyond);
}

/** A few are enough to show the fault, and each costs a walk to the root. */
const MAX_DUPLICATES = 20;

/** The keys that appear twice in one map, anywhere in the text that the node was read from. */
export function duplicateKeys({ source, at }: Node): Path[] {
  const found: Path[] = [];
  if (!source) return found;
  for (const map of unusualMapsIn(source, at)) {
    const seen = new Set<string>();
    for (let node = map + 1; node < source.next(map); node = source.nextKey(node)) {
      const key = source.keyText(node);
      const isDuplicate = seen.has(key) && !source.isMergeKey(node);
      if (isDuplicate && found.length < MAX_DUPLICATES) found.push([...pathTo(source, at, map), key]);
      seen.add(key);
    }
  }
  return found;
}

/** Whether some key is itself a map, which is how YAML reads a template's `{{ name }}`. */
export function hasMapAsKey(node: Node): boolean {
  const { source } = node;
  return (
    source !== undefined &&
    unusualMapsIn(source, node.at).some((map) => source.hasChildren(map) && source.form(map + 1) === Form.Mapping)
  );
}

/** Whether a comment on a line of its own follows the text that the node was read from. */
export function isFollowedByComment({ source, at }: Node): boolean {
  if (!source || !endsLine(source.text, source.end(at))) return false;
  const { text } = source;
  const lineAfter = nextLine(text, source.end(at));
  return text[skipSpaces(text, lineAfter)] === '#';
}

/** The line on which the path was read, or else as much of it as was there. Undefined for a node that is new. */
export function lineOf(root: Node, path: Path): number | undefined {
  const { source } = root;
  if (!source) return undefined;
  for (let depth = path.length; depth > 0; depth--) {
    const node = getIn(root, path.slice(0, depth));
    if (node?.source !== source) continue;
    const isValueOfKey = getIn(root, path.slice(0, depth - 1)) instanceof Mapping;
    // A block map or list starts on the line below its key, and the key's line is the one that a reader looks for.
    const underItsKey = isValueOfKey && !isAbsent(node) && source.isBlockCollection(node.at);
    const key = node.at - 1;
    return source.position(underItsKey ? source.end(key) : source.start(node.at)).line;
  }
  return source.position(source.start(root.at)).line;
}
