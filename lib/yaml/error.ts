import { positionFinder } from './lines';

/** Text that is not YAML, or that is beyond a limit. */
export class YamlError extends Error {
  readonly line: number;
  readonly column: number;

  constructor(
    readonly reason: string,
    text: string,
    readonly offset: number,
  ) {
    const { line, column } = positionFinder(text.slice(0, offset + 1))(offset);
    super(`line ${line}, column ${column}: ${reason}`);
    this.line = line;
    this.column = column;
  }
}

/** An edit whose path runs through a value of the wrong shape. */
export class ShapeError extends Error {}
