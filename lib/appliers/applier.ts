/** What truce knows about one tool that sends manifests to a cluster. */
import type { Resource } from '../krm';
import type { Protection } from '../kube/inventory/pruning';
import type { Node, Path } from '../yaml';

/** A file in a synced folder that changes what the syncer's object says. */
export interface SettingsFile {
  readonly path: string;
  readonly content: Resource;
}

/** Finds files directly in one folder. A `*` in the name stands for any text. */
export type SettingsFinder = (name: string) => SettingsFile[];

/** What one of a syncer's objects says about one folder. */
export interface SyncedFolder {
  /** From the top of the repository, with `*` for what is not spelt out. */
  readonly pattern: string;
  /** Where the object has the keys that mean what they do in a kustomization. */
  readonly at: Path;
  /** Those keys, if they are more than what stands there. */
  readonly keys?: Node | undefined;
  /** Where a key stands, if a file in the folder has set it. */
  readonly originOf?: (key: string) => { readonly file: SettingsFile; readonly at: Path } | undefined;
  /** What holds once the folder's own files have had their say: one for each way in which it may be deployed. */
  readonly withFiles?: (find: SettingsFinder) => SyncedFolder[];
  /** The namespace that replaces the objects' own. */
  readonly namespace?: string | undefined;
  /** The namespace of the objects that state none. */
  readonly defaultNamespace?: string | undefined;
  /** Whether a folder without a kustomization is taken with its subfolders. */
  readonly isRecursive: boolean;
}

/** How to keep a syncer from writing an object for a while, as shell commands. */
export interface Pause {
  readonly stop: string;
  readonly resume: string;
  /** Whether it is paused now, if the live object shows that. */
  readonly isOn?: boolean;
}

/** Why an object stays on the cluster. */
export interface Keeping {
  /** What follows "because", as in "it carries K: V" or "pruning is off". */
  readonly reason: string;
  /** If not, it may still be deleted, and a warning about its data stands. */
  readonly isCertain: boolean;
}

/** How an object is written, if not by an ordinary update. */
export interface Handling {
  /** It is deleted and made anew at every sync; or only when the server refuses the update; or it is left as it is. */
  readonly way: 'recreates' | 'recreates-if-refused' | 'never-updates';
  /** What follows "because". */
  readonly reason: string;
}

export interface Applier {
  readonly name: string;
  /** The field managers under which it writes. */
  readonly managers: readonly string[];
  /** The annotation that keeps it from pruning an object, if kpt does not heed that too. */
  readonly protection?: Protection;
  /** The labels and annotations with which it claims an object, by their prefix. Not those that users write for it. */
  readonly trackingKeys: Readonly<Record<string, readonly string[]>>;
  /** Keys that are its mark only with this value. */
  readonly trackingValues?: Readonly<Record<string, string>>;
  /** The key of a label that it puts on every object that it applies. */
  readonly addedLabel?: string;
  /** What keeps it from pruning the object, by the object's own markers and whatever the unit says. */
  readonly keeps?: (object: Resource) => Keeping | undefined;
  /** How it writes the object, by the object's own markers. */
  readonly handlingOf?: (object: Resource) => Handling | undefined;
  /** Whether the object asks to be written whole, which erases the fields that its manifest lacks. */
  readonly replaces?: (object: Resource) => boolean;
  /** For a syncer that keeps forcing the manifest's values back on a live object. */
  readonly pause?: (live: Resource) => Pause;
  /** For a syncer: the API group of the objects that point it at folders. */
  readonly group?: string;
  /** Whether it orders objects by `config.kubernetes.io/depends-on`, and skips those whose dependency is removed. */
  readonly heedsDependsOn?: true;
  /** Whether it prunes by records of its own and has no use for a ResourceGroup. */
  readonly needsNoInventory?: true;
  /** Objects that copy folders into what it applies, so that its own paths no longer count from the repository's top. */
  readonly copiers?: { readonly group: string; readonly patternsOf: (object: Resource) => string[] };
  /** The folders that an object of that group names. `namesakes` are all with its identity, patches included. */
  readonly foldersOf?: (object: Resource, namesakes: readonly Resource[]) => SyncedFolder[];
}
