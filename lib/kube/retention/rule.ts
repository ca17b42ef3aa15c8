/**
 * A built-in rule describes itself in full, so that no caller has to know one rule from another. Each reason and
 * piece of advice in it is one sentence.
 */
import type { Resource } from '../../krm';
import type { Node, Path } from '../../yaml';
import type { Evidence } from './evidence';
import type { FieldPattern } from '../field-pattern';

/** What a rule looks at. */
export interface RuleContext {
  /** The object as the package declares it. */
  readonly manifest: Resource;
  /** The object whose fields are wanted: the manifest itself when stripping, the live object when retaining. */
  readonly object: Resource;
  /** The annotations that reach the cluster, which for a template are those of its overrides. */
  readonly annotations: Node | undefined;
  readonly evidence: Evidence;
  /** Whether the manifest's value at this path came from a snapshot. */
  readonly isRetained: (path: Path) => boolean;
}

/** Where the rule's `fields` point in the manifest, or in its live counterpart. */
export type PlacesIn = (object: Resource) => readonly Path[];

/** Owned fields that have to stay in the manifest. No built-in rule strips them; the syncer can only ignore them. */
export interface NeededField {
  /** It covers the rule's fields at and inside this. */
  readonly field: FieldPattern;
  readonly reason: string;
  /** The map or list around the field is applied as a whole, so the field is at stake even if the manifest lacks it. */
  readonly isInAtomic?: true;
}

/** What the evidence shows beyond the rule's own description. */
interface Ownership {
  /** The owner by name, if the package tells. */
  readonly owner?: string;
  /** The owned fields, if they are not simply all of the rule's. The object may lack some. */
  readonly fields?: readonly Path[];
  /** What the manifest needs, if that is not what the rule says. */
  readonly needs?: readonly NeededField[];
  /** The fields for which the manifest has the very value that the owner writes, so that there is no fight today. */
  readonly agreed?: readonly Path[];
  /** Why the evidence may not hold wherever the object goes. Such fields are named, and never edited. */
  readonly caveat?: string | undefined;
  /** Why neither function touches the manifest's value although it is owned, and the cure. */
  readonly reasonToKeep?: string;
}

/** The evidence holds, for the owner and all the fields that the rule describes. */
export const AS_DESCRIBED: Ownership = {};

/** An applier deletes a field that it applied before and no longer finds. For some fields that is an outage. */
export interface Hazard {
  /** A clause that says what the first apply after stripping does. */
  readonly harm: string;
  /** Whether applying this value does the object no more good than leaving the field out. An empty one never does. */
  readonly isHarmless?: (value: Node | undefined) => boolean;
  /** A clause that says what is lost for good with this value of the manifest, if anything. */
  readonly loss?: (value: Node | undefined) => string | undefined;
}

export interface Rule {
  readonly name: string;
  /**
   * Unless switched: on for all objects, for those exported from a cluster, or for none. A dormant rule looks at all
   * objects, but nothing is edited on its account until it is enabled.
   */
  readonly on: 'all' | 'exported' | 'none' | 'dormant';
  /** The name of who writes the fields. */
  readonly owner: string;
  /** What `find` looks for, in the manual's words. A rule that needs no evidence has neither. */
  readonly evidence?: string;
  /** By type, as `Kind.group` or `*` for all. */
  readonly fields: Readonly<Record<string, readonly FieldPattern[]>>;
  /** Those of the fields that the manifest cannot do without. The others are safe to leave out. */
  readonly needs?: readonly NeededField[];
  /** Why a syncer's ignore rule for these fields would do no good. No such rule is exported. */
  readonly ignoringIsPointless?: string;
  readonly hazard?: Hazard;
  /** For fields without a hazard, what to know once they are gone. */
  readonly advice?: string;
  /** The fields are only clutter, so that finding them is information and no warning. */
  readonly isCosmetic?: true;
  /** The live values are of no use in a manifest. */
  readonly neverRetained?: true;
  /** Maps and lists that held only these fields go with them. */
  readonly prunes?: true;
  /** The fields describe one stored object: an item that holds a template has its own. */
  readonly perStoredObject?: true;
  /** The field in the manifest is the only evidence, so a retained value stays when the cluster drops it. */
  readonly fieldIsEvidence?: true;
  /** The owner scales the object, and a template's applier can be told to leave `spec.replicas` to it. */
  readonly scales?: true;
  /** Undefined where the evidence is missing. */
  readonly find?: (context: RuleContext, placesIn: PlacesIn) => Ownership | undefined;
  /** Why what looks like evidence is none, and the cure. */
  readonly objection?: (context: RuleContext) => string | undefined;
}
