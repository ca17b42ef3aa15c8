/** Reads a file as YAML, and tells broken manifests from files that never were any. */
import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { encodingFault, MAX_INPUT_BYTES, TOO_LARGE, utf16Encoding } from '../lib/krm/stdio';
import { hasMapAsKey, isAbsent, type Node, Stream, YamlError } from '../lib/yaml';
import { KPTFILE } from './discover';
import { onFile, type Place, Problem } from './finding';
import { foldersUp } from './git';

export interface YamlFile {
  readonly text: string;
  readonly stream: Stream;
}

/** How much of an oversized file is read to see what it is. */
const SAMPLE_BYTES = 64 * 1024;

class Unreadable extends Problem {
  constructor(
    message: string,
    place: Place,
    /** The best that can be made of the bytes. */
    readonly text: string,
  ) {
    super(message, place);
  }
}

function readText(file: string): string {
  const bytes = onFile('read', file, () => {
    const descriptor = openSync(file, 'r');
    try {
      if (fstatSync(descriptor).size <= MAX_INPUT_BYTES) return readFileSync(descriptor);
      const sample = Buffer.alloc(SAMPLE_BYTES);
      readSync(descriptor, sample);
      throw new Unreadable(`the file is ${TOO_LARGE}`, { file }, sample.toString());
    } finally {
      closeSync(descriptor);
    }
  });
  const fault = encodingFault(bytes);
  if (!fault) return bytes.toString();
  throw new Unreadable(fault.reason, { file, line: fault.line }, new TextDecoder(utf16Encoding(bytes)).decode(bytes));
}

function parse(file: string, text: string): YamlFile {
  try {
    return { text, stream: new Stream(text) };
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw new Unreadable(`not valid YAML: ${error.reason}`, { file, line: error.line, column: error.column }, text);
  }
}

/** Throws a Problem for a file that cannot be read, whatever it holds. */
function readYaml(file: string): YamlFile {
  return parse(file, readText(file));
}

export function readConfigFile(file: string): Node {
  const [config, ...others] = readYaml(file).stream.documents.filter((document) => !isAbsent(document));
  if (!config || others.length > 0) throw new Problem('a config file must hold exactly one object.', { file });
  return config;
}

function isChartTemplate(file: string): boolean {
  return foldersUp(dirname(file)).some(
    (folder) => basename(folder) === 'templates' && existsSync(join(folder, '..', 'Chart.yaml')),
  );
}

/** Braces elsewhere prove nothing: alerting rules are full of them, and a broken one must not drop out of an inventory. */
function failsAtTemplateAction({ text, place: { line, column } }: Unreadable): boolean {
  if (column === undefined) return false;
  const lines = text.split(/\r\n?|\n/, line).filter((each) => !/^\s*(#|$)/.test(each));
  return lines.slice(-2).some((each) => /^[^"'#]*\{[{%]/.test(each) || /^[^#]*\{\{[^}]*"/.test(each));
}

function looksLikeKrm(text: string): boolean {
  return /(^|[\s{,])["']?apiVersion["']?\s*:/.test(text) && /(^|[\s{,])["']?kind["']?\s*:/.test(text);
}

/** Undefined for a file that plainly holds no Kubernetes objects, or holds a template for some. */
export function readIfKrm(file: string): YamlFile | undefined {
  if (basename(file) === KPTFILE) return readYaml(file);
  try {
    const text = readText(file);
    const hasBraces = text.includes('{{');
    if ((!text.includes('apiVersion') && !text.includes('kind')) || (hasBraces && isChartTemplate(file)))
      return undefined;
    const yaml = parse(file, text);
    return hasBraces && hasMapAsKey(yaml.stream.source) ? undefined : yaml;
  } catch (error) {
    if (error instanceof Unreadable && (!looksLikeKrm(error.text) || failsAtTemplateAction(error))) return undefined;
    throw error;
  }
}
