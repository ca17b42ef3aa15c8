/** What every syntax of users' paths is compiled to. */
import type { Node, Path } from '../../../yaml';

/** A path's text, and where it was written. */
export interface PathSource {
  readonly path: string;
  readonly origin: string;
}

/** Why a text is not in some syntax, as a sentence. */
export interface ParseError {
  readonly offset: number;
  readonly reason: string;
}

export interface Segment {
  /** Where it leads from one place in an object. Keys are followed whether or not they are there. */
  readonly follow: (from: Path, root: Node) => Path[];
  /** For a wildcard or a filter, which may lead nowhere: the places whose keys the path has asked for until then. */
  readonly startsAt?: ((from: Path) => Path[]) | undefined;
}

/** Where a run of a path's keys leads in an object, whether or not the keys are there. */
export interface Stop {
  readonly path: Path;
  /** False if the path goes on from here, with a wildcard or a filter. */
  readonly isEnd: boolean;
}
