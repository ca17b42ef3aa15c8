import type { KubernetesObject, Plain } from '../../types/sdk';
import {
  child,
  type Edit,
  fillMarkedFields,
  type MarkedField,
  getIn,
  itemsOf,
  Mapping,
  mergeObject,
  type Node,
  type Path,
  pruneIn,
  removeIn,
  Scalar,
  setAllIn,
  setIn,
  ShapeError,
  startsWith,
  textOf,
} from '../yaml';
import { ANNOTATIONS, LOCAL_CONFIG } from './annotations';
import { withoutOrchestratorKeys } from './orchestrators/anchored-annotations';
import {
  fromPlain,
  isDottedPath,
  mappingFromPlain,
  requirePath,
  requireType,
  toPlain,
  withoutTransient,
  withTransientOf,
} from './plain';

export interface Location {
  /** The file, from the root package. Undefined when the caller does not say. */
  readonly path: string | undefined;
  /** The document's position in the file. */
  readonly index?: number;
  /** The folder of the item's own package, from the root package: `.` for the root itself. */
  readonly package: string;
}

export const NOWHERE: Location = { path: undefined, package: '.' };

export const LABELS = ['metadata', 'labels'] as const;
export { ANNOTATIONS };

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

export function describeId({ kind, namespace, name }: Pick<Resource, 'kind' | 'namespace' | 'name'>): string {
  return `${kind} ${namespace === '' ? '' : `${namespace}/`}${name}`.trim();
}

/** What is read so often that it is looked up once, and again only after an edit that may touch it. */
interface Heading {
  readonly apiVersion: string;
  readonly group: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace: string;
  readonly annotations: Node | undefined;
}

function readHeading(node: Mapping): Heading {
  const metadata = node.get('metadata');
  const apiVersion = textOf(node.get('apiVersion')) ?? '';
  return {
    apiVersion,
    group: groupOf(apiVersion),
    kind: textOf(node.get('kind')) ?? '',
    name: textOf(child(metadata, 'name')) ?? '',
    namespace: textOf(child(metadata, 'namespace')) ?? '',
    annotations: child(metadata, 'annotations'),
  };
}

function mayTouchHeading(path: Path): boolean {
  return path.length <= ANNOTATIONS.length || startsWith(path, ANNOTATIONS);
}

function isEmptyCollection(node: Node | undefined): boolean {
  return node !== undefined && !(node instanceof Scalar) && node.size === 0;
}

/** A field cannot be set, because a value on the way to it is no map or list. */
export class ShapeFault extends Error {
  constructor(
    message: string,
    readonly resource: Resource,
    readonly field: Path,
  ) {
    super(message);
  }
}

/**
 * One Kubernetes object. Reads see earlier edits; a missing name, namespace, kind or group reads as ''. The members that
 * types/sdk.d.ts lists are public, and are described there.
 */
export class Resource {
  private current: Mapping;
  private heading: Heading;
  /** Whether a step of this run has made it, so that it is in no file and on no cluster yet. */
  isNew = false;
  /** If it is too late for a function to edit it, the error that says so. */
  lock: string | undefined;

  constructor(
    /** The object as it was read, or first made. */
    readonly original: Mapping,
    /** Few runs ask where an object is, so that is worked out only then. */
    private locate: () => Location = () => NOWHERE,
    /** The document in whose `items` it stands, if it is in a List. */
    readonly enclosingList?: Node,
  ) {
    this.current = original;
    this.heading = readHeading(original);
  }

  static from(object: object): Resource {
    return new Resource(mappingFromPlain(object));
  }

  get apiVersion(): string {
    return this.heading.apiVersion;
  }

  get group(): string {
    return this.heading.group;
  }

  get kind(): string {
    return this.heading.kind;
  }

  get name(): string {
    return this.heading.name;
  }

  get namespace(): string {
    return this.heading.namespace;
  }

  get location(): Location {
    return this.locate();
  }

  /** For a runner that shows one object to the pipelines of several nested packages, each of which is its own root. */
  relocate(locate: () => Location): void {
    this.locate = locate;
  }

  /** The object as it is now. */
  get node(): Mapping {
    return this.current;
  }

  private requireUnlocked(): void {
    if (this.lock !== undefined) throw new Error(`cannot edit ${this.toString()}: ${this.lock}`);
  }

  /** Gives it a whole new content. */
  replace(node: Mapping): void {
    if (node === this.current) return;
    this.current = node;
    this.heading = readHeading(node);
  }

  is(group: string, kind: string): boolean {
    if (this.kind === kind && this.group === group) return true;
    requireType(group, kind);
    return false;
  }

  nodeAt(...path: Path): Node | undefined {
    return getIn(this.current, path);
  }

  get(path: Path): Plain | undefined {
    requirePath(path);
    const node = getIn(startsWith(ANNOTATIONS, path) ? withoutTransient(this.current) : this.current, path);
    return node && toPlain(node);
  }

  /** Takes a path, or its steps one by one. */
  text(...steps: Path | [Path]): string | undefined {
    const [first] = steps;
    if (typeof first === 'object') return textOf(getIn(this.current, first));
    if (steps.length === 1 && isDottedPath(first)) requirePath(first);
    return textOf(getIn(this.current, steps as Path));
  }

  number(path: Path): number | undefined {
    const value = this.get(path);
    return typeof value === 'number' ? value : undefined;
  }

  boolean(path: Path): boolean | undefined {
    const value = this.get(path);
    return typeof value === 'boolean' ? value : undefined;
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the author names the object's type
  toObject<T extends object = KubernetesObject>(): T {
    return this.get([]) as T;
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the author names the object's type
  edit<T extends object = KubernetesObject>(change: (object: T) => unknown): boolean {
    const object = this.toObject<T>();
    const returned = change(object);
    if (returned instanceof Promise) throw new TypeError('the callback of edit cannot be async; await before the edit');
    if (returned !== object && 'apiVersion' in Object(returned) && 'metadata' in Object(returned)) {
      throw new TypeError('the callback of edit has to change its argument in place; what it returns is not used');
    }
    return this.merge(mappingFromPlain(object));
  }

  /** Gives it this value, and keeps the text of all that does not differ. Returns whether anything does. */
  merge(wanted: Mapping): boolean {
    this.requireUnlocked();
    const old = this.current;
    this.replace(mergeObject(old, withTransientOf(old, wanted), { expand: withoutOrchestratorKeys }));
    return this.current !== old;
  }

  list(...path: Path): readonly Node[] {
    return itemsOf(getIn(this.current, path));
  }

  label(key: string): string | undefined {
    return textOf(child(child(this.current.get('metadata'), 'labels'), key));
  }

  annotation(key: string): string | undefined {
    return textOf(child(this.heading.annotations, key));
  }

  /** Returns whether that changed anything. */
  set(path: Path, value: unknown): boolean {
    this.requireUnlocked();
    requirePath(path);
    const edited = this.withValue(path, value);
    if (edited === this.current || !(edited instanceof Mapping)) return false;
    if (mayTouchHeading(path)) this.replace(edited);
    else this.current = edited;
    return true;
  }

  /** As `set` for each edit, but a map or list is copied only once, however many of the edits lead through it. */
  setAll(edits: readonly Edit[]): void {
    try {
      const edited = setAllIn(this.current, edits);
      if (edited instanceof Mapping) this.replace(edited);
    } catch (error) {
      if (!(error instanceof ShapeError)) throw error;
      // Made one at a time, the edits fail again, with an error that names the field.
      for (const { path, value } of edits) this.set(path, value);
    }
  }

  private withValue(path: Path, value: unknown): Node {
    try {
      return setIn(this.current, path, fromPlain(value, path));
    } catch (error) {
      if (!(error instanceof ShapeError)) throw error;
      throw new ShapeFault(error.message, this, path);
    }
  }

  /** Shows `visit` each scalar and list that has a comment beside it which starts with `mark`, to read or to fill in. */
  forEachMarked(mark: string, visit: (field: MarkedField) => void): void {
    this.requireUnlocked();
    try {
      this.replace(fillMarkedFields(this.current, mark, visit, withoutOrchestratorKeys));
    } catch (error) {
      throw error instanceof ShapeError ? new ShapeFault(error.message, this, []) : error;
    }
  }

  /** Returns whether that changed anything. A `labels` or `annotations` map goes with its last key; its comments stay. */
  remove(...paths: Path[]): boolean {
    this.requireUnlocked();
    for (const path of paths) requirePath(path);
    const present = paths.filter((path) => getIn(this.current, path));
    if (present.length === 0) return false;
    const rest = removeIn(this.current, present);
    const emptied = present
      .map((path) => path.slice(0, -1))
      .filter((parent) => {
        const map = getIn(rest, parent);
        const holdsMetadata = parent.at(-1) === 'labels' || parent.at(-1) === 'annotations';
        return holdsMetadata && map instanceof Mapping && map.size === 0;
      });
    const edited = emptied.reduce(pruneIn, rest);
    if (edited === this.current || !(edited instanceof Mapping)) return false;
    this.replace(edited);
    return true;
  }

  /** Like `remove`, and the maps that this leaves empty go too, short of the top-level field. */
  prune(path: Path): boolean {
    const removed = this.remove(path);
    if (removed) this.removeIfEmpty(path.slice(0, -1), { inside: path.slice(0, 1) });
    return removed;
  }

  /**
   * Removes the map or list at the path if it is empty, and then its parents likewise. Their comments stay, and so does
   * the one at `inside`.
   */
  removeIfEmpty(path: Path, { inside }: { inside: Path }): void {
    for (let container = path; container.length > inside.length; container = container.slice(0, -1)) {
      if (!isEmptyCollection(this.nodeAt(...container))) continue;
      const edited = pruneIn(this.current, container);
      if (edited instanceof Mapping) this.replace(edited);
    }
  }

  get isKptfile(): boolean {
    return this.is('kpt.dev', 'Kptfile');
  }

  /** As for kpt and Config Sync, any value but `false` counts. */
  get isLocalConfig(): boolean {
    return (this.annotation(LOCAL_CONFIG) ?? 'false') !== 'false';
  }

  /** Whether it is one of kpt's or kustomize's own files. */
  get isToolFile(): boolean {
    return this.isKptfile || this.group === 'kustomize.config.k8s.io';
  }

  get isObject(): boolean {
    return this.kind !== '' && this.name !== '' && !this.isToolFile;
  }

  /** Whether it is meant for a cluster. */
  get isDeployable(): boolean {
    return this.isObject && !this.isLocalConfig;
  }

  get isInJsonFile(): boolean {
    return this.location.path?.endsWith('.json') ?? false;
  }

  /** The file, for a message. */
  get file(): string {
    return this.location.path ?? `the manifest of ${this.toString()}`;
  }

  toString(): string {
    return describeId(this);
  }
}
