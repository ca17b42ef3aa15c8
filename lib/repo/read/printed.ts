/** Objects that another program has printed, such as kubectl, kustomize or Helm. */
import { resolve } from 'node:path';
import { Document, type Resource } from '../../krm';
import { parseInput } from '../../krm/input';
import { isTerminal, readStdin, STDIN } from '../../krm/stdio';
import { duplicateKeys, getIn, lineOf, Mapping, type Node } from '../../yaml';
import { disk } from '../tree/disk';
import { messages } from '../messages';
import { readYaml, type YamlFile } from './read';

/** Stands for stdin where a command takes a path. */
export const STDIN_PATH = '-';

/** What findings call it. */
export const STDIN_NAME = 'stdin';

/** For paths that include `-`. */
export function requireOnlyPipe(paths: readonly string[]): void {
  if (paths.length > 1 || isTerminal(STDIN)) throw messages.failure('stdin-not-alone');
}

export interface PrintedObjects {
  readonly text: string;
  /** Without the empty ones. */
  readonly documents: readonly Node[];
  /** The documents that are maps, with Lists unpacked. They have no location. */
  readonly resources: readonly Resource[];
}

/** The file that findings about `given` name. */
export function printedFile(given: string): string {
  return resolve(given === STDIN_PATH ? STDIN_NAME : given);
}

/** YAML reads the outputs of two calls as one map. A single object may state its kind twice, but not its content too. */
function holdsSeveralObjects(document: Node): boolean {
  const repeated = duplicateKeys(document).flatMap((path) => (path.length === 1 ? path : []));
  const hasSeveralBodies = repeated.includes('metadata') || repeated.includes('items');
  const isListAndObject =
    getIn(document, ['items']) !== undefined && getIn(document, ['metadata', 'name']) !== undefined;
  return repeated.includes('kind') && (hasSeveralBodies || isListAndObject);
}

function parseStdin(): YamlFile {
  const text = readStdin();
  return { text, stream: parseInput(text) };
}

/** `given` is stdin, a file, or the pipe that a shell makes of `<(command)`. */
export function readPrinted(given: string): PrintedObjects {
  const { text, stream } = given === STDIN_PATH ? parseStdin() : readYaml(disk, resolve(given));
  const documents = stream.filledDocuments;
  const merged = documents.find(holdsSeveralObjects);
  if (merged) {
    throw messages.failure('objects-run-together', { file: printedFile(given), line: lineOf(merged, ['kind']) });
  }
  return { text, documents, resources: documents.flatMap((node) => new Document(node).resources) };
}

/** What `kubectl get` has printed to stdin, a file or a pipe. An empty List gives none. */
export function readLiveObjects(given: string): readonly Resource[] {
  const { documents, resources } = readPrinted(given);
  const place = given === STDIN_PATH ? {} : { file: printedFile(given) };
  if (documents.length === 0) throw messages.failure('no-live-objects', place);
  const areObjects =
    documents.every((node) => node instanceof Mapping) && resources.every(({ kind, name }) => kind && name);
  if (!areObjects) throw messages.failure('not-live-objects', place);
  return resources;
}

export function isHelmOutput(text: string): boolean {
  return /^# Source: /m.test(text);
}
