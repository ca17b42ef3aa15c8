/** Compares two values, and returns where they differ. */
import { isTransient, type Resource } from '../krm';
import { child, equal, formatKey, isAbsent, Mapping, type Node, type Path, Sequence } from '../yaml';
import { byElementName } from './pairing';
import { isEncrypted, SOPS_METADATA } from './sops';

export interface Difference {
  /** In the later value. An element that it has lost has its earlier position. */
  readonly path: Path;
  /** For people. Elements that were paired by their keys go by those: `spec.containers[name="web"].image`. */
  readonly keyedPath: string;
  readonly before: Node | undefined;
  readonly after: Node | undefined;
}

/** Without any of these, every change of a value counts, and list elements are paired by position. */
export interface CompareOptions {
  /** Where the two values stand in their objects. Every `path` starts with it. */
  readonly at?: Path;
  /** Whether two values that are not equal mean the same. */
  readonly areAlike?: (before: Node | undefined, after: Node | undefined, path: Path) => boolean;
  /** What counts as the value of a key of the map at `path`. */
  readonly read?: (map: Mapping, key: string, path: Path) => Node | undefined;
  /** Whether a missing or null value counts as an empty map or list, where the other side has one. */
  readonly countsAsEmpty?: (missing: Node | undefined, other: Mapping | Sequence, path: Path) => boolean;
  readonly pairsByKeys?: boolean;
}

/** A key that is null says no more than one that is missing. */
export function areBothAbsent(before: Node | undefined, after: Node | undefined): boolean {
  return isAbsent(before) && isAbsent(after);
}

function inMaps(before: Mapping, after: Mapping, whole: Difference, options: CompareOptions): Difference[] {
  const { path, keyedPath } = whole;
  const { read = child } = options;
  return [...new Set([...after.keys, ...before.keys])].flatMap((key) => {
    const values = { before: read(before, key, path), after: read(after, key, path) };
    return walk({ ...values, path: [...path, key], keyedPath: keyedPath + formatKey(key) }, options);
  });
}

/** Where the elements cannot be paired, or have changed their order, the list as a whole is a difference. */
function inLists(before: Sequence, after: Sequence, whole: Difference, options: CompareOptions): Difference[] {
  const inElement = (name: string, was: number | undefined, now: number | undefined): Difference[] => {
    const values = { before: before.items[was ?? -1], after: after.items[now ?? -1] };
    return walk({ ...values, path: [...whole.path, now ?? was ?? 0], keyedPath: whole.keyedPath + name }, options);
  };
  const old = options.pairsByKeys && byElementName(before);
  const now = old && byElementName(after);
  if (!old || !now) {
    // Positions mean little to people in a list of scalars, such as `args`.
    const isShownWhole = options.pairsByKeys && !after.items.every((item) => item instanceof Mapping);
    if (isShownWhole || before.size !== after.size) return [whole];
    return after.items.flatMap((_, position) => inElement(`[${position}]`, position, position));
  }
  const names = [...new Set([...now.keys(), ...old.keys()])];
  const inElements = names.flatMap((name) => inElement(name, old.get(name), now.get(name)));
  const oldPositions = [...now.keys()].flatMap((name) => old.get(name) ?? []);
  const isReordered = oldPositions.some((position, index) => position < (oldPositions[index - 1] ?? 0));
  return isReordered ? [whole, ...inElements] : inElements;
}

function walk(whole: Difference, options: CompareOptions): Difference[] {
  const { path } = whole;
  if (equal(whole.before, whole.after) || options.areAlike?.(whole.before, whole.after, path)) return [];
  const filled = (node: Node | undefined, other: Node | undefined): Node | undefined => {
    const isCollection = other instanceof Mapping || other instanceof Sequence;
    if (!isAbsent(node) || !isCollection || !options.countsAsEmpty?.(node, other, path)) return node;
    return other instanceof Mapping ? Mapping.of([]) : Sequence.of([]);
  };
  const before = filled(whole.before, whole.after);
  const after = filled(whole.after, whole.before);
  if (before instanceof Mapping && after instanceof Mapping) return inMaps(before, after, whole, options);
  if (before instanceof Sequence && after instanceof Sequence) return inLists(before, after, whole, options);
  return [whole];
}

/** The outermost places that differ, in the order of `after`. */
export function differences(before: Node | undefined, after: Node | undefined, options: CompareOptions): Difference[] {
  const found = walk({ before, after, path: options.at ?? [], keyedPath: '' }, options);
  return found.map((each) => ({ ...each, keyedPath: each.keyedPath.replace(/^\./, '') }));
}

/** Whether a field goes, or a list gets shorter. */
export function isRemoval({ before, after }: Difference): boolean {
  return after === undefined || (before instanceof Sequence && after instanceof Sequence && after.size < before.size);
}

function isMetadataMap(path: Path): boolean {
  return path.at(-2) === 'metadata' && (path.at(-1) === 'labels' || path.at(-1) === 'annotations');
}

/** What applying `after` changes in an object that was applied as `before`. */
export function changesBetween(before: Resource, after: Resource): Difference[] {
  const isNoChange = (path: Path): boolean => {
    const [top, inTop, key] = path;
    if (top === 'apiVersion') return before.group === after.group;
    if (top === SOPS_METADATA) return isEncrypted(after);
    // Both are one object, so a namespace that is spelt out now is the one that it had.
    return top === 'metadata' && (inTop === 'namespace' || (inTop === 'annotations' && isTransient(String(key))));
  };
  return differences(before.node, after.node, {
    areAlike: (was, now, path) => areBothAbsent(was, now) || isNoChange(path),
    countsAsEmpty: (_, __, path) => isMetadataMap(path),
    pairsByKeys: true,
  });
}
