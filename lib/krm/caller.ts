import type { Resource } from './resource';
import type { Result } from './result';

/** An object in a file that lies among the package's, and is ignored or hidden. */
export interface LeftOutObject {
  readonly resource: Resource;
  /** For a message. */
  readonly file: string;
  /** A clone has only a `hidden` file, which is one that `.krmignore` or `.truceignore` names. */
  readonly cause: 'hidden' | 'git-ignored' | 'untracked';
}

/** What a step is told about how the items got here. */
export interface Caller {
  /** Whether kustomize runs the function, and so writes no files. */
  readonly kustomize?: boolean;
  /** Whether kpt itself runs the function, and writes the files afterwards. */
  readonly isKpt?: boolean;
  /** Whether the items are passed on, and kept nowhere. */
  readonly isStream?: boolean;
  /** If the items are only part of the package, a sentence that says why and what to do. */
  readonly partial?: string | undefined;
  /** A file or folder of the package that may hold objects and was not read, if there is one. */
  readonly blindSpot?: string | undefined;
  /** They show only that something is not gone. Reading them takes time, so ask before a deletion alone. */
  readonly leftOut?: () => readonly LeftOutObject[];
  /** An error for each template or patch that does not parse. Only a step that needs the whole package minds them. */
  readonly unparsed?: readonly Result[];
  /** An earlier mutator of the pipeline that was not run, and would change the objects' namespaces. */
  readonly skippedMutator?: string | undefined;
  /** Whether a file, which need hold no item, is part of what the function was asked to look at. */
  readonly holds?: (path: string) => boolean;
  /** The folder that the items were read from, as the user would type it. */
  readonly folder?: string;
  /** What git's last commit has of an object. Undefined if git has no say. Asking takes time, so do it before a removal alone. */
  readonly lastCommitted?: (resource: Resource) => readonly Resource[] | undefined;
}
