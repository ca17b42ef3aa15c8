/** Reads and edits by path. An edit returns a new tree that shares all it did not touch with the old one. */
import { ShapeError } from './error';
import { groupBy } from './group-by';
import { isAbsent, Mapping, type Node, Sequence, textOf } from './node';
import { equal } from './value';

/** A map's key or a list's position. */
type PathStep = string | number;

export type Path = readonly PathStep[];

/** A key as one step of a path: `.name`, or `['a.b/c']` if it is no identifier. */
export function formatKey(key: string): string {
  return /^[a-z_][\w-]*$/i.test(key) ? `.${key}` : `[${quoteKey(key)}]`;
}

/** A string as JSONPath quotes it. */
export function quoteKey(key: string): string {
  const escapedForDoubleQuotes = JSON.stringify(key).slice(1, -1);
  const escapedForSingleQuotes = escapedForDoubleQuotes.replaceAll('\\"', '"').replaceAll("'", "\\'");
  return `'${escapedForSingleQuotes}'`;
}

/** As in `spec.ports[0].name` or `metadata.labels['a.b/c']`. */
export function formatPath(path: Path): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : formatKey(step)))
    .join('')
    .replace(/^\./, '');
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, depth) => step === path[depth]);
}

/** The value of a map's key or the item at a list's position; undefined if the node has no such thing. */
export function child(node: Node | undefined, step: PathStep): Node | undefined {
  if (typeof step === 'number') return node instanceof Sequence ? node.items[step] : undefined;
  return node instanceof Mapping ? node.get(step) : undefined;
}

/** The node at the end of the path; undefined if any step is missing. */
export function getIn(root: Node | undefined, path: Path): Node | undefined {
  let node = root;
  for (let depth = 0; node && depth < path.length; depth++) node = child(node, path[depth] ?? '');
  return node;
}

/** The characters of the scalar at the end of the path; undefined for null and for anything else. */
export function textIn(root: Node | undefined, ...path: Path): string | undefined {
  return textOf(getIn(root, path));
}

function emptyParentFor(step: PathStep): Node {
  return typeof step === 'number' ? Sequence.of([]) : Mapping.of([]);
}

/**
 * The tree with a value at the path; the same tree if an equal value is there already. Missing and null parents are
 * created, and any other parent of the wrong shape is a ShapeError.
 * @param path The position just past the end of a list appends.
 * @param depth How many steps of the path lead to `root`. Callers leave it out.
 */
export function setIn(root: Node | undefined, path: Path, value: Node, depth = 0): Node {
  const step = path[depth];
  if (step === undefined) return root && equal(root, value) ? root : value;
  const old = child(root, step);
  const parent = isAbsent(root) ? emptyParentFor(step) : root;
  if (typeof step === 'string' && parent instanceof Mapping) {
    const edited = setIn(old, path, value, depth + 1);
    return edited === old ? parent : parent.with(step, edited);
  }
  if (typeof step === 'number' && parent instanceof Sequence && step <= parent.size) {
    const edited = setIn(old, path, value, depth + 1);
    return edited === old ? parent : Sequence.of(parent.items.toSpliced(step, 1, edited), parent);
  }
  const expected = typeof step === 'string' ? 'a map' : `a list that reaches position ${step}`;
  throw new ShapeError(`cannot set ${formatPath(path)}: ${formatPath(path.slice(0, depth))} is not ${expected}`);
}

export interface Edit {
  readonly path: Path;
  readonly value: Node;
}

/** Whether each of the steps, in turn, leads to an item of the list or appends one. */
function arePositionsIn(list: Sequence, steps: readonly unknown[]): steps is number[] {
  let { size } = list;
  for (const step of steps) {
    if (typeof step !== 'number' || step > size) return false;
    if (step === size) size++;
  }
  return true;
}

/**
 * As `setIn` for one edit after the other, but a map or list is copied once, however many of the edits lead through it.
 * @param depth How many steps of each path lead to `root`. Callers leave it out.
 */
export function setAllIn(root: Node | undefined, edits: readonly Edit[], depth = 0): Node {
  const byStep = groupBy(edits, ({ path }) => path[depth]);
  const steps = [...byStep.keys()];
  const parent = isAbsent(root) || !root ? emptyParentFor(steps[0] ?? '') : root;
  const changesAt = <S extends PathStep>(all: readonly S[]): [S, Node][] =>
    all.flatMap((step): [S, Node][] => {
      const old = child(parent, step);
      const edited = setAllIn(old, byStep.get(step) ?? [], depth + 1);
      return edited === old ? [] : [[step, edited]];
    });

  if (edits.length > 1 && parent instanceof Mapping && steps.every((step) => typeof step === 'string')) {
    const changes = changesAt(steps);
    return changes.length === 0 ? parent : Mapping.of([...parent.entries(), ...changes], parent);
  }
  if (edits.length > 1 && parent instanceof Sequence && arePositionsIn(parent, steps)) {
    const changes = changesAt(steps);
    const items = [...parent.items];
    for (const [position, item] of changes) items[position] = item;
    return changes.length === 0 ? parent : Sequence.of(items, parent);
  }
  // What is left is a single edit, one that replaces this node, or a wrong shape, which `setIn` reports.
  return edits.reduce((node, { path, value }) => setIn(node, path, value, depth), root) ?? parent;
}

/** The list with each item changed, or left out where `change` gives undefined. The same list if nothing differs. */
function changeItems(list: Sequence, change: (item: Node, position: number) => Node | undefined): Sequence {
  const changed = list.items.map(change);
  if (changed.every((item, position) => item === list.items[position])) return list;
  const kept = changed.filter((item) => item !== undefined);
  return Sequence.of(kept, list);
}

/** The map with each value changed, or left out where `change` gives undefined. The same map if nothing differs. */
function changeValues(map: Mapping, change: (value: Node, key: string) => Node | undefined): Mapping {
  const kept: [string, Node][] = [];
  let differs = false;
  for (const [key, value] of map.entries()) {
    const changed = change(value, key);
    if (changed !== value) differs = true;
    if (changed) kept.push([key, changed]);
  }
  return differs ? Mapping.of(kept, map) : map;
}

/**
 * The tree without what is at the paths.
 * @param paths All are removed at once, so list positions refer to the tree as it was. Missing ones are ignored.
 * @param depth How many steps of each path lead to `root`. Callers leave it out.
 */
export function removeIn(root: Node, paths: readonly Path[], depth = 0): Node {
  const pathsByStep = groupBy(paths, (path) => path[depth]);
  const remainder = (node: Node, step: PathStep): Node | undefined => {
    const pathsThroughNode = pathsByStep.get(step);
    if (!pathsThroughNode) return node;
    const isRemoved = pathsThroughNode.some((path) => path.length === depth + 1);
    return isRemoved ? undefined : removeIn(node, pathsThroughNode, depth + 1);
  };
  if (root instanceof Sequence) return changeItems(root, remainder);
  return root instanceof Mapping ? changeValues(root, remainder) : root;
}

/**
 * The tree without a map or list that edits have emptied. Unlike `removeIn`, this leaves its comments in the text,
 * unless it is an item of a list.
 */
export function pruneIn(root: Node, path: Path): Node {
  const parentPath = path.slice(0, -1);
  const parent = getIn(root, parentPath);
  const key = path.at(-1);
  const isValueOfKey = parent instanceof Mapping && typeof key === 'string';
  return isValueOfKey ? setIn(root, parentPath, parent.prune(key)) : removeIn(root, [path]);
}

/**
 * Drops keys at every depth. A key whose map this empties goes too.
 * @param omit Says whether a key goes.
 */
export function omitKeys(node: Node, omit: (key: string) => boolean): Node {
  if (node instanceof Sequence) return changeItems(node, (item) => omitKeys(item, omit));
  if (!(node instanceof Mapping)) return node;
  return changeValues(node, (value, key) => {
    if (omit(key)) return undefined;
    const rest = omitKeys(value, omit);
    const wasEmptied = rest !== value && rest instanceof Mapping && rest.size === 0;
    return wasEmptied ? undefined : rest;
  });
}
