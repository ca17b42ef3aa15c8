/** A unit is what has one list of applied objects: a Flux Kustomization, an Application, a Helm release, a kpt package. */
import type { Resource } from '../krm';
import type { GroupKind, ObjectId } from '../kube/object-id';
import type { Path } from '../yaml';
import type { Applier, Handling, Keeping } from './applier';
import type { Facts, Site } from './site';

/** All that a unit applies, on each side of a change. */
export interface Builds {
  readonly before: readonly Resource[];
  readonly after: readonly Resource[];
}

/** What the user can do, as words that follow "first", such as "apply it with the annotation K: V". */
export interface Cures {
  /** So that an object that leaves the unit stays on the cluster. */
  readonly prune: string;
  /** So that the objects stay when the unit is deleted. */
  readonly deletion: string;
}

/** Who merges a manifest with the live object: the API server, or the applier, which then sends a patch or all of it. */
export type Method = 'server-side' | 'client-side' | 'unknown';

/** The fields whose live values an update keeps, whatever the manifest says. */
export interface LiveFields {
  readonly certain: readonly Path[];
  /** It may keep anything at or below these. */
  readonly possible: readonly Path[];
}

/** How a unit's applier, with this unit's settings, treats objects. Markers count as the object was last applied. */
export interface Rules {
  /** Undefined if nothing says who applies it. */
  readonly applier: Applier | undefined;
  /** Why an object that leaves the unit is not deleted. `builds` is the same value for all objects of one change. */
  keeps(object: Resource, builds: Builds): Keeping | undefined;
  /** Why deleting the unit leaves all of its objects, if it does. */
  readonly orphans: Keeping | undefined;
  /** Why this object stays when deleting the unit takes the others along. */
  outlives(object: Resource): Keeping | undefined;
  /** Undefined for an ordinary update. */
  handlingOf(before: Resource, after: Resource): Handling | undefined;
  methodOf(object: Resource): Method;
  liveFieldsOf?(object: Resource): LiveFields;
  readonly cures: Cures;
}

/** The unit that one of a syncer's objects asks for. */
export interface Unit extends Rules {
  /** From the top of the repository, or as the holder writes it. Only for output. */
  readonly folder: string | undefined;
  /** The cluster that it applies to, if that is not the one that has its holder. */
  readonly cluster: string | undefined;
  /** For its objects that state none. Empty if there is none. */
  readonly defaultNamespace: string;
  /** Why a change does not reach the cluster by itself, as in "it is suspended". */
  readonly delay: string | undefined;
  /** The holders of the units that it waits for. */
  readonly dependencies: readonly ObjectId[];
  /** Why the change from this earlier holder deletes the unit and makes it anew, as in "its release name changes". */
  replaces?(earlier: Resource, facts: readonly [before: Facts, after: Facts]): string | undefined;
  /**
   * The objects that it applies, each located in the file that it comes from. Throws `Unbuildable`.
   *
   * To learn what a unit depends on, this is also called with a site that runs and parses nothing, and gives no objects.
   * So all that decides the result has to come from the holder or through the site.
   */
  build(site: Site): Promise<readonly Resource[]>;
}

/** How a change can reach a unit whose holder is as it was. */
interface Leaf {
  /** Whether it may take something from such an object, wherever that is. */
  readonly mayReferTo: (object: Resource) => boolean;
  /** Words of which its holder has one if its chart may be in the repository. */
  readonly signsOfLocalChart: readonly string[];
}

/** A kind of object that holds a unit. */
export interface UnitKind extends GroupKind {
  /** For a kind that seldom holds other units, so that it need not be looked for unless a change may reach it. */
  readonly leaf?: Leaf;
  /** Whether its build is made of other units' holders, which no file shows. */
  readonly generatesUnits?: true;
  /** `holder` is as its parent's build has it, with its namespace if that is known. It may be malformed. */
  unitOf(holder: Resource): Unit;
}
