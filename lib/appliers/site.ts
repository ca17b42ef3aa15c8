/** What a unit is built from, and with. `lib/repo` has the files and starts the programs. */
import type { Resource } from '../krm';
import type { ObjectId } from '../kube/object-id';
import type { Source, SourceFile } from './source';

/** Why a unit has no build. The message is a clause, such as "its chart is in another repository", with no secret in it. */
export class Unbuildable extends Error {
  constructor(
    /** The applier would fail too; or it would not, and truce cannot follow it; or truce could, with a program. */
    readonly fault: 'broken' | 'out-of-reach' | 'missing-program',
    reason: string,
  ) {
    super(reason);
  }
}

/** Where a syncer gets its files. */
export interface Origin {
  /** Undefined if the object that would say is not in git. */
  readonly url: string | undefined;
  /** A branch, a tag, a commit or a range of versions. */
  readonly revision: string | undefined;
  /** A path that the unit needs there. Where the URL settles nothing, having it makes this the repository. */
  readonly path: string;
}

export interface KustomizeJob {
  readonly source: Source;
  /** It has a kustomization. */
  readonly folder: string;
  /** Whether the kustomizations may inflate charts. */
  readonly enablesHelm: boolean;
}

export type Chart =
  | { readonly source: Source; readonly folder: string }
  /** `repository` is the URL of a chart repository, or an `oci://` one that holds `name`. */
  | { readonly repository: string; readonly name: string; readonly version: string | undefined };

export interface HelmJob {
  readonly chart: Chart;
  readonly release: string;
  readonly namespace: string;
  /** Each is laid over those before it, and the first over the chart's own. */
  readonly values: readonly SourceFile[];
  /** More of `helm template`'s flags, each as one word: `--include-crds`, `--set=a=b`. None may name a file. */
  readonly flags: readonly string[];
}

/** What a build comes across that means something only beside the other side of a change. */
export interface Facts {
  /** As its Chart.yaml has it. */
  readonly chartName?: string | undefined;
  /** While `key` stays the same, the applier goes on with its copy of the files. `delay` says so, as `Unit.delay` would. */
  readonly copy?: { readonly key: string; readonly delay: string };
  /** The objects that the applier cannot do without, and that the repository does not show. */
  readonly lacking?: readonly ObjectId[];
}

/** One version of the repository, as one unit sees it. What cannot be done throws `Unbuildable`. */
export interface Site {
  /** The files of the repository, if that is where the origin leads and it is not pinned to a tag or a commit. */
  checkOut(origin: Origin): Source;
  /**
   * An object on the cluster that has the unit's holder, if the repository shows it. With `isWanted`, the name need only
   * be mentioned in the object, and that test decides.
   */
  find(id: ObjectId, isWanted?: (object: Resource) => boolean): Promise<Resource | undefined>;
  /** Adds to the unit's facts. They count even if it then has no build. */
  report(facts: Facts): void;
  /** A harmless word to build with in place of a secret value. It is another word for another value. */
  standIn(name: string, secret: string): string;
  /** A file's documents that are maps, with Lists unpacked. They may lack a kind or a name. */
  objectsIn(file: SourceFile): readonly Resource[];
  /** The output of `kustomize build`, with no load restrictor inside the source, and no plugins. */
  kustomize(job: KustomizeJob): Promise<readonly Resource[]>;
  /** The output of `helm template`, hooks included. */
  helm(job: HelmJob): Promise<readonly Resource[]>;
}
