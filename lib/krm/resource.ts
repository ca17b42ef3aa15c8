import {
  child,
  getIn,
  itemsOf,
  Mapping,
  type Node,
  type Path,
  removeIn,
  setIn,
  ShapeError,
  textOf,
  toNode,
  type Value,
} from '../yaml';
import { LOCAL_CONFIG } from './annotations';
import { InputError } from './error';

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
export const ANNOTATIONS = ['metadata', 'annotations'] as const;

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

export function describeId({ kind, namespace, name }: Pick<Resource, 'kind' | 'namespace' | 'name'>): string {
  return `${kind} ${namespace === '' ? '' : `${namespace}/`}${name}`;
}

/** One Kubernetes object. Reads see earlier edits; a missing name, namespace, kind or group reads as ''. */
export class Resource {
  apiVersion = '';
  group = '';
  kind = '';
  name = '';
  namespace = '';
  private current: Mapping;
  private annotations: Node | undefined;

  constructor(
    /** The object as it was read, or first made. */
    readonly original: Mapping,
    /** Few runs ask where an object is, so that is worked out only then. */
    public locate: () => Location = () => NOWHERE,
    /** Whether it stands in the `items` of a List. */
    readonly inList = false,
  ) {
    this.current = original;
    this.node = original;
  }

  get location(): Location {
    return this.locate();
  }

  get node(): Mapping {
    return this.current;
  }

  set node(node: Mapping) {
    this.current = node;
    const metadata = node.get('metadata');
    this.annotations = child(metadata, 'annotations');
    this.apiVersion = textOf(node.get('apiVersion')) ?? '';
    this.group = groupOf(this.apiVersion);
    this.kind = textOf(node.get('kind')) ?? '';
    this.name = textOf(child(metadata, 'name')) ?? '';
    this.namespace = textOf(child(metadata, 'namespace')) ?? '';
  }

  is(group: string, kind: string): boolean {
    return this.kind === kind && this.group === group;
  }

  get(...path: Path): Node | undefined {
    return getIn(this.current, path);
  }

  text(...path: Path): string | undefined {
    return textOf(getIn(this.current, path));
  }

  list(...path: Path): readonly Node[] {
    return itemsOf(getIn(this.current, path));
  }

  label(key: string): string | undefined {
    return textOf(child(child(this.current.get('metadata'), 'labels'), key));
  }

  annotation(key: string): string | undefined {
    return textOf(child(this.annotations, key));
  }

  /** Returns whether that changed anything. */
  set(path: Path, value: Value): boolean {
    try {
      return this.update(setIn(this.current, path, toNode(value)), path.length <= 2 || path[1] === 'annotations');
    } catch (error) {
      throw error instanceof ShapeError ? new InputError(error.message, this, path) : error;
    }
  }

  /** Returns whether that changed anything. A `labels` or `annotations` map goes with its last key. */
  remove(...paths: Path[]): boolean {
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
    return this.update(removeIn(rest, emptied));
  }

  /** Like `remove`, and the maps that this leaves empty go too, short of the top-level field. */
  prune(path: Path): boolean {
    const removed = this.remove(path);
    if (removed) this.removeEmpty(path.slice(0, -1), 2);
    return removed;
  }

  /** Removes the map or list at the path if it is empty, then its parents likewise, as far up as `shortest` steps. */
  removeEmpty(path: Path, shortest: number): void {
    for (let depth = path.length; depth >= shortest; depth--) {
      const node = this.get(...path.slice(0, depth));
      if (node && 'size' in node && node.size === 0) this.remove(path.slice(0, depth));
    }
  }

  /** The identity and the annotations are read so often that they are remembered, and most edits touch neither. */
  private update(node: Node, mayBeRemembered = true): boolean {
    if (node === this.current || !(node instanceof Mapping)) return false;
    if (mayBeRemembered) this.node = node;
    else this.current = node;
    return true;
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

  /** The file, for a message. */
  get file(): string {
    return this.location.path ?? `the manifest of ${this.toString()}`;
  }

  toString(): string {
    return describeId(this);
  }
}
