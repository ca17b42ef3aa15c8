import type { Caller, Resource, Result, Vocabulary } from '../krm';
import type { Layout } from './layout/layout';
import type { Change } from './write/change';

/** Where a run's items come from: a `Workspace` of files, a `PipedStream`, or a ResourceList. */
export interface Source {
  /** The objects as they were read. */
  readonly items: readonly Resource[];
  readonly layout: Layout;
  /** What came up in reading. After an error, objects are missing. */
  readonly problems: readonly Result[];
  /** Where that is more than our own functions and codes. */
  readonly vocabulary?: Vocabulary;
  /** What a step that runs in the package `folder` is told. */
  callerIn(folder: string): Caller;
  /** Gives results their files and lines. Any file that they name is given from `folder`. */
  locate(results: readonly Result[], folder: string): readonly Result[];
  /** Takes note of the objects that a step has added in `folder`. */
  adopt?(added: readonly Resource[], folder: string): void;
}

/** A source whose text `truce` has read itself. */
export interface TextSource extends Source {
  /**
   * What it takes for the text to hold these items, as they are now. Nothing is written. Throws if it cannot
   * hold them, as when a file is in the way or a new inventory is another package's.
   */
  changesFor(items: readonly Resource[]): readonly Change[];
  /** What there is to say about the text that no step edits. With `verbose`, about each such file. */
  notes?(options: { readonly verbose: boolean }): readonly Result[];
}
