/** A built-in rule describes itself in full, so that no caller has to know one rule from another. */
import type { Resource } from '../../krm';
import { type Node, type Path, startsWith } from '../../yaml';
import type { Evidence } from './evidence';
import type { FieldPattern } from '../field-pattern';

/** What a rule looks at. */
export interface Subject {
  /** The object as the package declares it. */
  readonly manifest: Resource;
  /** The object whose fields are wanted: the manifest itself when stripping, the live object when retaining. */
  readonly object: Resource;
  /** The annotations that reach the cluster: under KubeFed those of the overrides, and not the template's. */
  readonly annotations: Node | undefined;
  readonly evidence: Evidence;
  /** Whether the manifest's value at this path came from a snapshot. */
  readonly isRetained: (path: Path) => boolean;
}

/** Where the rule's `fields` point in the manifest, or in its live counterpart. */
export type PlacesIn = (object: Resource) => Path[];

/** What the evidence shows beyond the rule's own description. */
export interface Ownership {
  /** The owner by name, if the package tells. */
  readonly owner?: string;
  /** The owned fields, if they are not simply all of the rule's. Those that the object lacks are ignored. */
  readonly fields?: readonly Path[];
  /** Why the evidence may not hold wherever the object goes. Such fields are named, and never edited. */
  readonly caveat?: string | undefined;
  /** Why neither function touches the manifest's value although it is owned, and the cure. Completes "because …". */
  readonly keptBecause?: string;
}

/** The evidence holds, for the owner and all the fields that the rule describes. */
export const AS_DESCRIBED: Ownership = {};

/** An applier deletes a field that it applied before and no longer finds. For some fields that is an outage. */
export interface Hazard {
  /** Completes "the first apply after stripping …". */
  readonly harm: string;
  /** What is lost for good with this value of the manifest, if anything. */
  readonly loss?: (value: Node | undefined) => string | undefined;
}

/** A key of a KubeFed wrapper's `spec` that makes KubeFed keep one field itself. */
export interface KubefedSwitch {
  readonly key: string;
  readonly field: Path;
}

export interface Rule {
  readonly name: string;
  /** Unless switched: on for all objects, for those exported from a cluster, or for none. */
  readonly on: 'all' | 'exported' | 'none';
  /** Who writes the fields, as in "owned by …". */
  readonly owner: string;
  /** What `find` looks for, in the manual's words. A rule that needs no evidence has neither. */
  readonly evidence?: string;
  /** By type, as `Kind.group` or `*` for all. */
  readonly fields: Readonly<Record<string, readonly FieldPattern[]>>;
  readonly hazard?: Hazard;
  /** Maps and lists that held only these fields go with them. */
  readonly prunes?: true;
  /** The fields describe one stored object: a KubeFed wrapper has its own, and they never come from a snapshot. */
  readonly perStoredObject?: true;
  /** The field in the manifest is the only evidence, so a retained value stays when the cluster drops it. */
  readonly fieldIsEvidence?: true;
  readonly kubefedSwitch?: KubefedSwitch;
  /** Undefined where the evidence is missing. */
  readonly find?: (subject: Subject, placesIn: PlacesIn) => Ownership | undefined;
  /** Why what looks like evidence is none, and the cure. Completes "because …". */
  readonly objection?: (subject: Subject) => string | undefined;
}

export function isCoveredBySwitch({ kubefedSwitch }: Rule, path: Path): boolean {
  return kubefedSwitch !== undefined && startsWith(path, kubefedSwitch.field);
}
