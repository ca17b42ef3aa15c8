/** Reads a file as YAML, and tells broken manifests from files that never were any. */
import { basename, dirname, join } from 'node:path';
import { InputError, type Result } from '../../lib/krm';
import { encodingFault, utf16Encoding } from '../../lib/krm/encoding';
import { MAX_INPUT_BYTES, MAX_INPUT_TEXT } from '../../lib/krm/stdio';
import { hasMapAsKey, isAbsent, type Node, Stream, YamlError } from '../../lib/yaml';
import { KPTFILE } from './discover';
import { foldersUp } from './git';
import { messages } from './messages';
import type { Tree } from './tree';

export interface YamlFile {
  readonly text: string;
  readonly stream: Stream;
}

/** How much of an oversized file is read to see what it is. */
const SAMPLE_BYTES = 64 * 1024;

class Unreadable extends InputError {
  constructor(
    result: Result,
    /** The best that can be made of the bytes. */
    readonly text: string,
  ) {
    super(result);
  }
}

function readText(tree: Tree, file: string): string {
  if ((tree.stat(file)?.size ?? 0) > MAX_INPUT_BYTES) {
    const sample = tree.read(file, SAMPLE_BYTES).toString();
    throw new Unreadable(messages.result('file-too-large', { file, limit: MAX_INPUT_TEXT }), sample);
  }
  const bytes = tree.read(file);
  const fault = encodingFault(bytes);
  if (!fault) return bytes.toString();
  throw new Unreadable(
    messages.result('not-utf8', { file, ...fault }),
    new TextDecoder(utf16Encoding(bytes)).decode(bytes),
  );
}

function parse(file: string, text: string): YamlFile {
  try {
    return { text, stream: new Stream(text) };
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const { line, column, reason } = error;
    throw new Unreadable(messages.result('invalid-yaml', { file, line, column, reason }), text);
  }
}

/** Throws an InputError for a file that cannot be read, whatever it holds. */
function readYaml(tree: Tree, file: string): YamlFile {
  return parse(file, readText(tree, file));
}

export function readConfigFile(tree: Tree, file: string): Node {
  const [config, ...others] = readYaml(tree, file).stream.documents.filter((document) => !isAbsent(document));
  if (!config || others.length > 0) throw messages.failure('not-one-config', { file });
  return config;
}

function isChartTemplate(tree: Tree, file: string): boolean {
  return foldersUp(tree, dirname(file)).some(
    (folder) => basename(folder) === 'templates' && tree.stat(join(folder, '..', 'Chart.yaml')),
  );
}

/** Braces elsewhere prove nothing: alerting rules are full of them, and a broken one must not drop out of an inventory. */
function failsAtTemplateAction({ text, result: { line, column } }: Unreadable): boolean {
  if (column === undefined) return false;
  const lines = text.split(/\r\n?|\n/, line).filter((each) => !/^\s*(#|$)/.test(each));
  return lines.slice(-2).some((each) => /^[^"'#]*\{[{%]/.test(each) || /^[^#]*\{\{[^}]*"/.test(each));
}

function looksLikeKrm(text: string): boolean {
  return /(^|[\s{,])["']?apiVersion["']?\s*:/.test(text) && /(^|[\s{,])["']?kind["']?\s*:/.test(text);
}

/** Undefined for a file that plainly holds no Kubernetes objects, or holds a template for some. */
export function readIfKrm(tree: Tree, file: string): YamlFile | undefined {
  if (basename(file) === KPTFILE) return readYaml(tree, file);
  try {
    const text = readText(tree, file);
    if (!text.includes('apiVersion') && !text.includes('kind')) return undefined;
    const hasBraces = text.includes('{{');
    if (hasBraces && isChartTemplate(tree, file)) return undefined;
    const yaml = parse(file, text);
    return hasBraces && hasMapAsKey(yaml.stream.source) ? undefined : yaml;
  } catch (error) {
    if (error instanceof Unreadable && (!looksLikeKrm(error.text) || failsAtTemplateAction(error))) return undefined;
    throw error;
  }
}
