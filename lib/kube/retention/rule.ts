import type { Resource } from '../../krm';
import type { Node, Path } from '../../yaml';
import type { Evidence } from './evidence';

/** What a rule looks at. */
export interface Subject {
  /** The object as the package declares it. */
  readonly manifest: Resource;
  /** The object whose fields are wanted: the manifest itself when stripping, the live object when retaining. */
  readonly object: Resource;
  /** The manifest's annotations, with any that a KubeFed override adds. */
  readonly annotations: Node | undefined;
  readonly evidence: Evidence;
  /** Whether the manifest's value at this path came from a snapshot. */
  readonly isRetained: (path: Path) => boolean;
}

export interface Ownership {
  /** Who writes the fields, as in "owned by …". */
  readonly owner: string;
  /** Where they would be; those that the object lacks are ignored. */
  readonly fields: readonly Path[];
}

export interface Rule {
  readonly name: string;
  /** Unless switched: on for all objects, for those exported from a cluster, or for none. */
  readonly on: 'all' | 'exported' | 'none';
  /** The kinds to look at, as `Kind` or `Kind.group`. By default, all. */
  readonly kinds?: readonly string[];
  /** Maps and lists that held only these fields go with them. */
  readonly prunes?: true;
  /** The fields describe one stored object, so they are never copied from a snapshot. */
  readonly neverRetained?: true;
  readonly find: (subject: Subject) => Ownership | undefined;
}
