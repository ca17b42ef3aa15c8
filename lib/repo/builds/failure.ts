/** What a program says when it fails, as a reason that may be shown. */
import { Unbuildable } from '../../appliers/site';
import { printable } from '../../krm';
import { secretTextsOf } from '../../kube/secrets';
import { child, entriesOf, itemsOf, type Node, Stream, textIn, toMapping } from '../../yaml';
import { type Ending, LIMITS } from '../programs/run';
import type { Contents, Scratch } from './scratch';

/** Of a long message, the start says what failed and the end says why. */
const SHOWN = { start: 100, end: 200 };

/** A text that is not known to be YAML: as a whole, and by what follows each key. */
function asSecret(text: string): Node {
  const values = text.split('\n').map((line) => line.replace(/^.*?[=:]/, ''));
  return toMapping({ kind: 'Secret', stringData: { text, values } });
}

function keysIn(node: Node): string[] {
  const inEntries = entriesOf(node).flatMap(([key, value]) => [key, ...keysIn(value)]);
  return [...inEntries, ...itemsOf(node).flatMap(keysIn)];
}

/** A value that starts with a brace and lacks its quotes is read as a map, whose keys are pieces of it. */
function piecesOfValuesIn(document: Node): Node[] {
  if (textIn(document, 'kind') !== 'Secret') return [];
  const entries = ['data', 'stringData'].flatMap((field) => entriesOf(child(document, field)));
  return entries.flatMap(([, value]) => keysIn(value)).map(asSecret);
}

/** `secretFiles` hold nothing but secret values. A file that does not parse may too. */
export function secretsIn(contents: Contents, secretFiles: ReadonlySet<string>): string[] {
  const documents = [...contents].flatMap(([path, bytes]) => {
    const text = bytes.toString();
    if (secretFiles.has(path)) return asSecret(text);
    return Stream.tryToRead(text)?.filledDocuments ?? (/\bSecret\b/.test(text) ? asSecret(text) : []);
  });
  return [...documents, ...documents.flatMap(piecesOfValuesIn)].flatMap(secretTextsOf);
}

/** Where Go's YAML parsers repeat a piece of what they cannot read. A search for whole values would miss it. */
const PIECES = [
  /(?<=\banchor ')[^']*/g,
  /(?<=!!\w+ `).*?(?=` (as a|into) )/gs,
  /(?<=(invalid|unsupported) map key).*/g,
];
const REPEATED_KEY = /(?<=\bkey \\?").*?(?=\\?" already )/g;

function withoutPieces(text: string, secrets: readonly string[]): string {
  const hidden = PIECES.reduce((rest, piece) => rest.replace(piece, '…'), text);
  return hidden.replace(REPEATED_KEY, (key) => (secrets.some((secret) => secret.includes(key)) ? '…' : key));
}

function withoutSecrets(text: string, secrets: readonly string[]): string {
  const longestFirst = [...new Set(secrets)].sort((a, b) => b.length - a.length);
  const hidden = longestFirst.reduce((rest, secret) => rest.replaceAll(secret, '…'), withoutPieces(text, secrets));
  return hidden.replace(/(?<=:\/\/)[^/\s]*@/g, '').replace(/(?<=:\/\/[^\s?]*)\?[^\s'"]*/g, '');
}

/** The error, without the warnings before it and the advice after it. */
function errorIn(stderr: string): string {
  const start = Math.max(0, stderr.search(/^error: /im));
  const error = stderr.slice(start).replace(/^error: /i, '');
  return error.replace(/^(# Warning: |Use --debug flag).*/gm, '');
}

function shortened(line: string): string {
  if (line.length <= SHOWN.start + SHOWN.end) return line;
  return `${line.slice(0, SHOWN.start)} … ${line.slice(-SHOWN.end)}`;
}

export interface Failure {
  readonly program: string;
  readonly ending: Ending;
  readonly scratch: Scratch;
  readonly secrets: readonly string[];
  /** Whether it is the network that has failed, which says nothing about the unit. */
  readonly isOfFetching: boolean;
  /** Takes out what only repeats the rest. */
  readonly abridge?: (message: string) => string;
}

export function faultOf({ program, ending, scratch, secrets, isOfFetching, abridge }: Failure): Unbuildable {
  const { exceeded, signal, exitCode, stderr } = ending;
  if (exceeded === 'seconds') return new Unbuildable('out-of-reach', `${program} took over ${LIMITS.seconds} seconds`);
  if (exceeded) return new Unbuildable('out-of-reach', `${program} printed more than truce can take`);
  if (signal) return new Unbuildable('out-of-reach', `${program} was ended by ${signal}`);
  if (exitCode === null) return new Unbuildable('missing-program', `${program} cannot be started; install it anew`);

  const inRepository = errorIn(stderr).replaceAll(`${scratch.files}/`, '').replaceAll(scratch.files, '.');
  const line = withoutSecrets(inRepository.replaceAll(scratch.folder, '…'), secrets).replace(/\s+/g, ' ').trim();
  const said = printable(shortened(abridge?.(line) ?? line)) || `exit code ${exitCode}`;
  return isOfFetching
    ? new Unbuildable('out-of-reach', `${program} could not fetch what it needs: ${said}`)
    : new Unbuildable('broken', `${program} fails: ${said}`);
}
