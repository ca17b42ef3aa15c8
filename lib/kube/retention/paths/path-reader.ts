/** What every syntax of users' paths is compiled to. */
import type { Node, Path } from '../../../yaml';

/** A path's text, and where it was written. */
export interface Written {
  readonly path: string;
  readonly origin: string;
}

/** Where a run of a path's keys leads in an object, whether or not the keys are there. */
export interface Stop {
  readonly path: Path;
  /** False if the path goes on from here, with a wildcard or a filter. */
  readonly isEnd: boolean;
}

export interface PathReader {
  /** The fields that are present. */
  readonly find: (root: Node) => Path[];
  readonly stops: (root: Node) => Stop[];
}

/** Why a text is not in some syntax. */
export interface Mistake {
  readonly offset: number;
  readonly reason: string;
}

export function describeMistake(
  written: Written,
  { offset, reason }: Mistake,
): Written & { position: number; detail: string } {
  return { ...written, position: offset + 1, detail: `, after "${written.path.slice(0, offset)}": ${reason}` };
}
