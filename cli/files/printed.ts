/** Objects that another program has printed, such as kubectl, kustomize or Helm. They are only ever read. */
import { resolve } from 'node:path';
import { Document, type Resource } from '../../lib/krm';
import { parseInput } from '../../lib/krm/input';
import { readStdin } from '../../lib/krm/stdio';
import { isAbsent, type Node } from '../../lib/yaml';
import { disk } from './disk';
import { readYaml } from './read';

/** Stands for stdin where a command takes a path. */
export const STDIN_PATH = '-';

export interface Printed {
  /** Without the empty ones. */
  readonly documents: readonly Node[];
  /** The documents that are maps, with Lists unpacked. They have no location. */
  readonly resources: readonly Resource[];
}

/** `given` is stdin, a file, or the pipe that a shell makes of `<(command)`. */
export function readPrinted(given: string): Printed {
  const stream = given === STDIN_PATH ? parseInput(readStdin()) : readYaml(disk, resolve(given)).stream;
  const documents = stream.documents.filter((node) => !isAbsent(node));
  return { documents, resources: documents.flatMap((node) => new Document(node).resources) };
}
