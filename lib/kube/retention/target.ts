import { ANNOTATIONS, type Resource } from '../../krm';
import type { Node, Path } from '../../yaml';
import type { PathSet } from './path-set';
import type { Rule } from './rule';

/**
 * An item of the package, as retention sees it. Most items are their own manifest; a KubeFed wrapper carries one, with
 * patches for each cluster. Paths are those of the manifest, unless a member says otherwise.
 */
export interface Target {
  readonly resource: Resource;
  /** What it puts on a cluster. */
  readonly manifest: Resource;
  /** Where the manifest stands in the resource. */
  readonly root: Path;
  /** The stored object around the manifest, if there is one. */
  readonly wrapper: Resource | undefined;
  /** The applier that the item itself calls for, if that one replaces whole objects. */
  readonly replacingApplier: string | undefined;
  /** The clusters that it is placed in by name. */
  readonly clusters: readonly string[];
  /** The paths of `resource` whose values came from a snapshot. */
  readonly retained: () => PathSet;
  /** Whether the manifest's value came from a snapshot. */
  isRetained(path: Path): boolean;
  /** The annotations that reach one cluster, or without `cluster` any. `live` is the object there, if it is known. */
  annotationsIn(cluster?: string, live?: Resource): Node | undefined;
  /** The annotations that the manifest has and its applier discards. */
  readonly droppedAnnotations: Node | undefined;
  /** The clusters for which the user patches this field. */
  clustersPatching(path: Path): readonly string[];
  /** The field of `resource` that makes its applier keep this rule's fields, if it has such a switch. */
  switchFor(rule: Rule): Path | undefined;
}

const NOTHING: readonly never[] = [];

export class PlainTarget implements Target {
  readonly manifest: Resource;
  readonly root = NOTHING;
  readonly wrapper = undefined;
  readonly replacingApplier = undefined;
  readonly clusters = NOTHING;
  readonly droppedAnnotations = undefined;

  constructor(
    readonly resource: Resource,
    readonly retained: () => PathSet,
  ) {
    this.manifest = resource;
  }

  isRetained(path: Path): boolean {
    return this.retained().covers(path);
  }

  annotationsIn(): Node | undefined {
    return this.manifest.get(...ANNOTATIONS);
  }

  clustersPatching(): readonly string[] {
    return NOTHING;
  }

  switchFor(): undefined {
    return undefined;
  }
}
