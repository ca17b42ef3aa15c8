/** Reads and edits by path. An edit returns a new tree that shares all it did not touch with the old one. */
import { ShapeError } from './error';
import { isAbsent, Mapping, type Node, Sequence, textOf } from './node';
import { equal } from './value';

/** Map keys and list positions. */
export type Path = readonly (string | number)[];

export function formatKey(key: string): string {
  return /^[a-z_][\w-]*$/i.test(key) ? `.${key}` : `[${quoteKey(key)}]`;
}

/** A string as JSONPath quotes it. */
export function quoteKey(key: string): string {
  return `'${JSON.stringify(key).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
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

export function child(node: Node | undefined, step: string | number): Node | undefined {
  if (typeof step === 'number') return node instanceof Sequence ? node.items[step] : undefined;
  return node instanceof Mapping ? node.get(step) : undefined;
}

export function getIn(root: Node | undefined, path: Path): Node | undefined {
  let node = root;
  for (let depth = 0; node && depth < path.length; depth++) node = child(node, path[depth] ?? '');
  return node;
}

export function textIn(root: Node | undefined, ...path: Path): string | undefined {
  return textOf(getIn(root, path));
}

/** Missing and null parents are created. The position just past the end of a list appends. */
export function setIn(root: Node | undefined, path: Path, value: Node, depth = 0): Node {
  const step = path[depth];
  if (step === undefined) return root && equal(root, value) ? root : value;
  const old = child(root, step);
  const parent = isAbsent(root) ? (typeof step === 'number' ? Sequence.of([]) : Mapping.of([])) : root;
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

/** Removes all the paths at once, so list positions refer to the tree as it was. Missing ones are ignored. */
export function removeIn(root: Node, paths: readonly Path[], depth = 0): Node {
  const byStep = new Map<string | number | undefined, Path[]>();
  for (const path of paths) {
    const group = byStep.get(path[depth]);
    if (group) group.push(path);
    else byStep.set(path[depth], [path]);
  }
  let changes = 0;
  const remainder = (step: string | number, node: Node): Node[] => {
    const below = byStep.get(step);
    if (!below) return [node];
    const rest = below.some((path) => path.length === depth + 1) ? [] : [removeIn(node, below, depth + 1)];
    if (rest[0] !== node) changes++;
    return rest;
  };
  if (root instanceof Sequence) {
    const items = root.items.flatMap((item, position) => remainder(position, item));
    return changes > 0 ? Sequence.of(items, root) : root;
  }
  if (root instanceof Mapping) {
    const pairs = root.entries().flatMap(([key, value]) => remainder(key, value).map((rest) => [key, rest] as const));
    return changes > 0 ? Mapping.of(pairs, root) : root;
  }
  return root;
}

/** Drops the keys at every depth. A map that this empties goes too. */
export function omitKeys(node: Node, omit: (key: string) => boolean): Node {
  if (node instanceof Sequence) {
    const items = node.items.map((item) => omitKeys(item, omit));
    return items.every((item, position) => item === node.items[position]) ? node : Sequence.of(items, node);
  }
  if (!(node instanceof Mapping)) return node;
  const pairs = node.entries().flatMap(([key, value]) => {
    const rest = omitKeys(value, omit);
    return omit(key) || (rest !== value && rest instanceof Mapping && rest.size === 0) ? [] : [[key, rest] as const];
  });
  const same = pairs.length === node.size && pairs.every(([, value], position) => value === node.values[position]);
  return same ? node : Mapping.of(pairs, node);
}
