/** What a syncer is told, and what has to be known of a syncer to tell it. */
import type { Resource } from '../../lib/krm';
import type { Node, Path } from '../../lib/yaml';
import type { ObjectId } from '../../lib/kube/object-id';
import type { DefinitionFinder } from '../../lib/kube/schemas';
import type { Origin } from '../../lib/kube/secrets';
import type { SyncerReport } from './messages';
import type { WrittenItems } from './written-items';

/** An object with the fields that the syncer is to leave alone. */
export interface Ignored {
  /** As its file has it, for messages. */
  readonly resource: Resource;
  /** As the syncer applies it. The paths are into this. */
  readonly built: Resource;
  /** As the cluster knows it. The namespace is '' if there is none, or if it is settled only later. */
  readonly id: ObjectId;
  readonly paths: readonly Path[];
  readonly origin: Origin;
  readonly definitionsOf: DefinitionFinder;
  /** The kustomization, or the syncer's object, through which it arrives. */
  readonly builder?: Resource | undefined;
}

/** A syncer's object whose list has just been given the entries. */
export interface Spliced {
  readonly holder: Resource;
  readonly ignored: readonly Ignored[];
  /** The entries of that list which the user wrote. */
  readonly usersEntries: readonly Node[];
  readonly written: WrittenItems;
}

/** Something that the entries need of the holder as the cluster gets it. */
export interface Requirement {
  readonly field: Path;
  readonly isMetBy: (holder: Resource) => boolean;
}

/** A kind of object that holds a syncer's list of fields to ignore. */
export interface HolderKind {
  readonly group: string;
  readonly kind: string;
  readonly list: Path;
  /** For a kind that can rename what it deploys: where `namePrefix`, `nameSuffix` and the namespace stand. */
  readonly renames?: { readonly at: (holder: Resource) => Path | undefined; readonly namespaceKey: string };
  /** The namespace of the objects that state none. */
  readonly defaultNamespace: (holder: Resource) => string | undefined;
  /** Whether an entry for a field that the manifest lacks makes its apply fail. */
  readonly refusesMissingFields?: true;
  /** Sets whatever else the entries need to take effect, but never over a value that the user has chosen. */
  readonly activate: (spliced: Spliced, report: SyncerReport) => Requirement[];
  /** Called instead when there is nothing to ignore, by a kind that takes back what it has set. */
  readonly deactivate?: (spliced: Spliced) => void;
}

/** What an entry that truce has written says. */
export interface EntryContent {
  readonly id: ObjectId;
  /** In the syncer's own syntax. */
  readonly paths: readonly string[];
}

export interface Syncer {
  /** As `--for` takes it. */
  readonly name: string;
  /** The key of its list. */
  readonly setting: string;
  readonly holderKinds: readonly HolderKind[];
  /** Whether it writes the object whole, which erases the fields that the manifest lacks. */
  readonly replaces?: (object: Resource, holder: Resource | undefined) => boolean;
  /** One for each object, in order. */
  readonly entries: (ignored: readonly Ignored[], report: SyncerReport) => Node[];
  readonly contentOf: (entry: Node) => EntryContent;
  /** Says what a user who pastes the entries by hand has to set as well. */
  readonly advise: (ignored: readonly Ignored[], report: SyncerReport) => void;
}
