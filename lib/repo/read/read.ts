/** Reads a file as YAML, and tells broken manifests from files that never were any. */
import { basename } from 'node:path';
import { InputError, type Result, resultOf } from '../../krm';
import { decodeText } from '../../krm/encoding';
import { MAX_INPUT_BYTES, MAX_INPUT_TEXT, readWithinLimit } from '../../krm/stdio';
import { type Node, Stream, YamlError } from '../../yaml';
import { KPTFILE } from '../tree/folders';
import { messages } from '../messages';
import type { Tree } from '../tree/tree';

export interface YamlFile {
  readonly text: string;
  readonly stream: Stream;
}

/** How much of an oversized file is read to see what it is. */
const SAMPLE_BYTES = 64 * 1024;

export class Unreadable extends InputError {
  constructor(
    result: Result,
    /** The best that can be made of the bytes. */
    readonly text: string,
  ) {
    super(result);
  }
}

function readText(tree: Tree, file: string): string {
  const stat = tree.stat(file);
  if ((stat?.size ?? 0) > MAX_INPUT_BYTES) {
    const sample = tree.read(file, SAMPLE_BYTES).toString();
    throw new Unreadable(messages.result('file-too-large', { file, limit: MAX_INPUT_TEXT }), sample);
  }
  // A pipe has no size, and a link such as /dev/stdin has only its own.
  const bytes = stat?.kind === 'file' ? tree.read(file) : readWithinLimit((limit) => tree.read(file, limit), file);
  try {
    return decodeText(bytes, file);
  } catch (error) {
    // Without its zeros, UTF-16 shows its keys too.
    throw new Unreadable(resultOf(error), bytes.toString().replaceAll('\0', ''));
  }
}

/** `remedy` is the sentence that ends the error for text that does not parse. */
export function parse(file: string, text: string, remedy = 'Correct it.'): YamlFile {
  try {
    return { text, stream: new Stream(text) };
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const { line, column, reason } = error;
    throw new Unreadable(messages.result('invalid-yaml', { file, line, column, reason, remedy }), text);
  }
}

function parseOnce(file: string, text: string, parsed: ParsedFiles | undefined, remedy?: string): YamlFile {
  const known = parsed?.get(file);
  const yaml = known?.text === text ? known : parse(file, text, remedy);
  parsed?.set(file, yaml);
  return yaml;
}

/** Throws an InputError for a file that cannot be read, whatever it holds. */
export function readYaml(tree: Tree, file: string, parsed?: ParsedFiles): YamlFile {
  return parseOnce(file, readText(tree, file), parsed);
}

export function readConfigFile(tree: Tree, file: string): Node {
  const [config, ...others] = readYaml(tree, file).stream.filledDocuments;
  if (!config || others.length > 0) throw messages.failure('not-one-config', { file });
  return config;
}

function hasKey(text: string, key: string): boolean {
  return new RegExp(`(^|[\\s{,])["']?${key}["']?\\s*:`).test(text);
}

/** Two of an object's three keys will do, since the fault may lie in the third. */
function looksLikeKrm(text: string): boolean {
  const typeKeys = ['apiVersion', 'kind'].filter((key) => hasKey(text, key));
  return typeKeys.length === 2 || (typeKeys.length === 1 && /^metadata:/m.test(text));
}

/** By path, for a command that reads files more than once. Nothing changes a parsed file, so readers can share it. */
export type ParsedFiles = Map<string, YamlFile>;

/** Undefined for a file that plainly holds no Kubernetes objects. One that may, and does not parse, is Unreadable. */
export function readIfKrm(tree: Tree, file: string, parsed?: ParsedFiles): YamlFile | undefined {
  if (basename(file) === KPTFILE) return readYaml(tree, file);
  try {
    const text = readText(tree, file);
    if (!text.includes('apiVersion') && !text.includes('kind')) return undefined;
    return parseOnce(file, text, parsed, 'Correct it, or name the file in .krmignore.');
  } catch (error) {
    if (error instanceof Unreadable && !looksLikeKrm(error.text)) return undefined;
    throw error;
  }
}
