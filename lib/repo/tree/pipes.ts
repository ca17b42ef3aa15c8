import { statSync } from 'node:fs';
import { onFile } from './disk';

/** Whether a path from the command line is a pipe, such as the one that a shell makes of `<(command)`. */
export function isPipe(given: string): boolean {
  return onFile('read', given, () => statSync(given, { throwIfNoEntry: false })?.isFIFO() ?? false);
}
