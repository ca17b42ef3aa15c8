import type { Resource } from '../../krm';
import type { Edit, Node, Path } from '../../yaml';
import type { RetainedFields } from './retained-fields';

/** An item of the package, as retention sees it. Paths are those of the manifest, unless a member says otherwise. */
export interface Target {
  readonly resource: Resource;
  /** What it puts on a cluster. Most items are their own manifest. */
  readonly manifest: Resource;
  /** Where the manifest stands in the resource. */
  readonly root: Path;
  /** The objects whose annotations may name fields of the manifest: its own, and those that describe its type. */
  readonly annotated: readonly Resource[];
  /** The fields of `resource` that came from a snapshot. Ask before editing it. */
  readonly retained: () => RetainedFields;
  readonly template?: Template;
}

/** An object as one cluster has it. */
export interface LiveObject {
  readonly cluster: string;
  readonly live: Resource;
}

/** A live value, with its path in the manifest. */
export interface LiveValue extends Edit {
  /** A value in the manifest wins. */
  readonly ifAbsent?: boolean | undefined;
}

/** A manifest that an applier sends to several clusters, with overrides for each. It replaces whole objects there. */
export interface Template {
  readonly applier: string;
  /** The clusters that it is placed in by name. */
  readonly clusters: readonly string[];
  /** The annotations that the manifest has and the applier discards. */
  readonly droppedAnnotations: Node | undefined;
  /** Where the overrides stand in the resource. */
  readonly overrides: Path;
  /** The field of the resource that tells the applier to keep the live `spec.replicas`. */
  readonly replicasSwitch: Path;
  /** The annotations that reach one cluster, or without `cluster` any. `live` is the object there, if it is known. */
  annotationsIn(cluster?: string, live?: Resource): Node;
  /** The clusters for which the user patches this field. */
  clustersPatching(path: Path): string[];
  /** The clusters in which an override, the user's or a retained one, has the last word on this field. */
  clustersOverriding(path: Path): string[];
  /** Whether an earlier run has retained this field for the cluster, in any element of a list. */
  hasRetained(cluster: string, path: Path): boolean;
  /** Makes these the cluster's retained overrides. Returns the JSON Pointers that the user's overrides stand in the way of. */
  retain(from: LiveObject, values: readonly LiveValue[]): string[];
  /** Removes what the withdrawn overrides have left empty. */
  tidy(): void;
}
