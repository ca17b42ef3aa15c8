/** Compares two values, and returns where they differ. */
import { isTransient, type Resource } from '../krm';
import { child, equal, formatKey, formatPath, isAbsent, Mapping, type Node, type Path, Sequence } from '../yaml';
import { byElementName } from './pairing';
import { schemasAt } from './schemas';
import { isEncrypted, SOPS_METADATA } from './sops';

export interface Difference {
  /** In the later value. An element that it has lost has its earlier position. */
  readonly path: Path;
  /** In the earlier value. An element that it lacked has its later position. */
  readonly oldPath: Path;
  /** For people. Elements that were paired by their keys go by those: `spec.containers[name="web"].image`. */
  readonly keyedPath: string;
  readonly before: Node | undefined;
  readonly after: Node | undefined;
}

/** Without any of these, every change of a value counts, and list elements are paired by position. */
export interface CompareOptions {
  /** Where the two values stand in their objects. Every `path` starts with it, but no `keyedPath`. */
  readonly at?: Path;
  /** Whether two values that are not equal mean the same. */
  readonly areAlike?: (before: Node | undefined, after: Node | undefined, path: Path) => boolean;
  /** What counts as the value of a key of the map at `path`. */
  readonly read?: (map: Mapping, key: string, path: Path) => Node | undefined;
  /** Whether a missing or null value counts as an empty map or list, where the other side has one. */
  readonly countsAsEmpty?: (missing: Node | undefined, other: Mapping | Sequence, path: Path) => boolean;
  readonly pairsByKeys?: boolean;
  /** The schema of the list at `path`, which may name the keys of its elements. */
  readonly schemaOf?: (path: Path) => Node | undefined;
}

/** A key that is null says no more than one that is missing. */
export function areBothAbsent(before: Node | undefined, after: Node | undefined): boolean {
  return isAbsent(before) && isAbsent(after);
}

const NO_ENTRIES = Mapping.of([]);
const NO_ITEMS = Sequence.of([]);

class DifferenceFinder {
  readonly found: Difference[] = [];

  constructor(private readonly options: CompareOptions) {}

  /** For two values that are not equal. Most are, so callers check that before they spell out a path. */
  compare(whole: Difference): void {
    if (this.options.areAlike?.(whole.before, whole.after, whole.path)) return;
    const before = this.filled(whole.before, whole.after, whole.path);
    const after = this.filled(whole.after, whole.before, whole.path);
    if (before instanceof Mapping && after instanceof Mapping) this.inMaps(before, after, whole);
    else if (before instanceof Sequence && after instanceof Sequence) this.inLists(before, after, whole);
    else this.found.push(whole);
  }

  private filled(node: Node | undefined, other: Node | undefined, path: Path): Node | undefined {
    const isCollection = other instanceof Mapping || other instanceof Sequence;
    if (!isAbsent(node) || !isCollection || !this.options.countsAsEmpty?.(node, other, path)) return node;
    return other instanceof Mapping ? NO_ENTRIES : NO_ITEMS;
  }

  private inMaps(old: Mapping, now: Mapping, { path, oldPath, keyedPath }: Difference): void {
    const { read = child } = this.options;
    for (const key of new Set([...now.keys, ...old.keys])) {
      const before = read(old, key, path);
      const after = read(now, key, path);
      if (equal(before, after)) continue;
      const step = keyedPath === '' ? formatPath([key]) : formatKey(key);
      this.compare({ before, after, path: [...path, key], oldPath: [...oldPath, key], keyedPath: keyedPath + step });
    }
  }

  /** Where the elements cannot be paired, or have changed their order, the list as a whole is a difference. */
  private inLists(old: Sequence, now: Sequence, whole: Difference): void {
    const { pairsByKeys } = this.options;
    const inElement = (name: string, was: number | undefined, is: number | undefined): void => {
      const [before, after] = [old.items[was ?? -1], now.items[is ?? -1]];
      if (equal(before, after)) return;
      const paths = { path: [...whole.path, is ?? was ?? 0], oldPath: [...whole.oldPath, was ?? is ?? 0] };
      this.compare({ before, after, ...paths, keyedPath: whole.keyedPath + name });
    };
    const schema = this.options.schemaOf?.(whole.path);
    const oldPositions = pairsByKeys && byElementName(old, schema);
    const newPositions = oldPositions && byElementName(now, schema);
    if (oldPositions && newPositions) {
      const kept = [...newPositions.keys()].flatMap((name) => oldPositions.get(name) ?? []);
      if (kept.some((position, index) => position < (kept[index - 1] ?? 0))) this.found.push(whole);
      for (const [name, at] of newPositions) inElement(name, oldPositions.get(name), at);
      for (const [name, at] of oldPositions) if (!newPositions.has(name)) inElement(name, at, undefined);
      return;
    }
    // Positions mean little to people in a list of scalars, such as `args`.
    const isShownWhole = pairsByKeys === true && !now.items.every((item) => item instanceof Mapping);
    if (isShownWhole || old.size !== now.size) this.found.push(whole);
    else for (const at of now.items.keys()) inElement(`[${at}]`, at, at);
  }
}

/** The outermost places that differ, in the order of `after`. */
export function differences(before: Node | undefined, after: Node | undefined, options: CompareOptions): Difference[] {
  const finder = new DifferenceFinder(options);
  const { at: path = [] } = options;
  if (!equal(before, after)) finder.compare({ before, after, path, oldPath: path, keyedPath: '' });
  return finder.found;
}

/** Whether a field goes, or a list gets shorter. */
export function isRemoval({ before, after }: Difference): boolean {
  return after === undefined || (before instanceof Sequence && after instanceof Sequence && after.size < before.size);
}

function isMetadataMap(path: Path): boolean {
  return path.at(-2) === 'metadata' && (path.at(-1) === 'labels' || path.at(-1) === 'annotations');
}

/** What applying `after` changes in an object that was applied as `before`. `crds` is called only if a list differs. */
export function changesBetween(before: Resource, after: Resource, crds?: () => readonly Resource[]): Difference[] {
  const isNoChange = (path: Path): boolean => {
    const [top, inTop, key] = path;
    if (top === 'apiVersion') return before.group === after.group;
    if (top === SOPS_METADATA) return isEncrypted(after);
    // Both are one object, so a namespace that is spelt out now is the one that it had.
    return top === 'metadata' && (inTop === 'namespace' || (inTop === 'annotations' && isTransient(String(key))));
  };
  return differences(before.node, after.node, {
    areAlike: (was, now, path) => areBothAbsent(was, now) || isNoChange(path),
    countsAsEmpty: (_, other, path) => other instanceof Mapping && isMetadataMap(path),
    pairsByKeys: true,
    schemaOf: (path) => schemasAt(crds?.() ?? [], after, path).find(Boolean),
  });
}
