/** Objects that another program has printed, such as kubectl, kustomize or Helm. */
import { resolve } from 'node:path';
import { Document, error, Messages, type Resource } from '../../lib/krm';
import { parseInput } from '../../lib/krm/input';
import { isTerminal, readStdin, STDIN } from '../../lib/krm/stdio';
import { isAbsent, type Node } from '../../lib/yaml';
import { disk } from './disk';
import { parse, readYaml, type YamlFile } from './read';

/** Stands for stdin where a command takes a path. */
export const STDIN_PATH = '-';

/** What findings call it. */
export const STDIN_NAME = 'stdin';

const messages = new Messages({
  'stdin-not-alone': error('"-" takes the manifests from a pipe, and goes with no other path.'),
});

/** For the table of each command that takes `-` in place of its paths. */
export const STDIN_MESSAGES = messages.table;

/** For paths that include `-`. */
export function requireOnlyPipe(paths: readonly string[]): void {
  if (paths.length > 1 || isTerminal(STDIN)) throw messages.failure('stdin-not-alone');
}

export interface PipedFile extends YamlFile {
  /** No real file, but the path that is shown as `stdin`. */
  readonly file: string;
}

/** Stdin with its text, for a command that edits it. */
export function readPiped(): PipedFile {
  const file = resolve(STDIN_NAME);
  return { file, ...parse(file, readStdin()) };
}

export interface PrintedObjects {
  /** Without the empty ones. */
  readonly documents: readonly Node[];
  /** The documents that are maps, with Lists unpacked. They have no location. */
  readonly resources: readonly Resource[];
}

/** `given` is stdin, a file, or the pipe that a shell makes of `<(command)`. */
export function readPrinted(given: string): PrintedObjects {
  const stream = given === STDIN_PATH ? parseInput(readStdin()) : readYaml(disk, resolve(given)).stream;
  const documents = stream.documents.filter((node) => !isAbsent(node));
  return { documents, resources: documents.flatMap((node) => new Document(node).resources) };
}
