/** The one contract between the engine and whatever it runs: items in, items and results out. */
import type { Caller, Matcher, Resource, Result, Selection } from '../krm';
import type { Deployments } from '../repo/layout/deployments';
import type { Layout } from '../repo/layout/layout';
import type { Node } from '../yaml';
import type { Eventual } from './eventual';

/** The order of a pipeline in which a second render changes nothing. Steps of one stage may come in any order. */
const STAGES = ['foreign', 'retention', 'propagation', 'opt-in', 'inventory', 'labels', 'status'] as const;

export type Stage = (typeof STAGES)[number];

export function byStage(a: { readonly stage: Stage }, b: { readonly stage: Stage }): number {
  return STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage);
}

/** What a step says of itself, so that nobody has to know one step from another. */
export interface Declarations {
  readonly stage: Stage;
  /** It is refused with part of a package, where it would take what it cannot see for deleted. */
  readonly needsWholePackage?: boolean;
  /** What it makes stands for the whole root package, so it belongs in no subpackage and on no stream. */
  readonly rootOnly?: boolean;
  /** The objects that it looks after in the user's place. A hook fails while git does not track their files. */
  readonly maintains?: Matcher;
  /** The objects in which it may set a field that is recorded as a controller's. In others, that is taken back. */
  readonly setsOwnedFieldsOf?: Matcher;
  /** It edits only fields that the user has marked for it. So it may edit patches too, and what overlays depend on. */
  readonly followsMarks?: boolean;
  /** It is somebody else's and knows nothing of roles. So it runs only once, and the user is told of all that is taken back. */
  readonly isForeign?: boolean;
}

export interface StepInput {
  /** All that the step is given, as kpt would give it. The step edits them in place. */
  readonly items: readonly Resource[];
  /** The items, less those that only look like objects: patches, generator data, chart templates and the like. */
  readonly objects: readonly Resource[];
  readonly config: Node | undefined;
  /** Its edits are going to be undone. */
  readonly isValidator: boolean;
  readonly caller: Caller;
  readonly layout: Layout;
  readonly deployments: Deployments;
  /** Whether an edit to the object would be taken back. A step need not ask, but its results are then beside the point. */
  readonly isSpared: Matcher;
  /** Whether an object's values may be put elsewhere. If not, the user is told. */
  readonly mayCopy: Matcher;
}

/** The settings that every function has. */
export interface SharedSettings extends Selection {
  readonly silence?: readonly string[];
}

/**
 * `input`: the step could not do its work. `findings`: it found errors in the items. `validation`: it found them with
 * settings under which it only checks.
 */
type StepFailure = 'input' | 'findings' | 'validation';

export interface StepOutput {
  /** The given items that stay, and the new ones. */
  readonly items: readonly Resource[];
  /** For a new item that is a given one in another file, that one. Either both changes stand or neither. */
  readonly moves?: ReadonlyMap<Resource, Resource>;
  readonly results: readonly Result[];
  readonly failure?: StepFailure | undefined;
  /** What the step has made of its config. */
  readonly settings?: SharedSettings | undefined;
  /** The objects that the user has told it to leave alone. An overlay that makes one of those of a base protects the base. */
  readonly isExcluded?: Matcher;
}

export interface Step extends Declarations {
  readonly name: string;
  /** It may be called a second time, after its edits have been undone. It never has to undo any itself. */
  readonly run: (input: StepInput) => Eventual<StepOutput>;
}
