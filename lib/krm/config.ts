/** Reads a function's settings from a ConfigMap or a typed config, and checks them against its schema. */
import {
  formatPath,
  isAbsent,
  type Json,
  Mapping,
  type Node,
  type Path,
  pointerTokens,
  Sequence,
  Stream,
  textOf,
  YamlError,
} from '../yaml';
import { InputError } from './error';
import type { Report } from './report';
import { allows, describeValues, type Schema, type Settings, subschema, type Violation } from './schema';
import { suggestion } from './wording';

/** Splits at line breaks, and at commas outside brackets and quotes. */
export function splitList(text: string): string[] {
  return text.split(/[\r\n]/).flatMap((line) => {
    const cuts = [-1];
    let depth = 0;
    let quote: string | undefined;
    for (let at = 0; at < line.length; at++) {
      const char = line.charAt(at);
      if (quote !== undefined) {
        if (char === '\\') at++;
        else if (char === quote) quote = undefined;
      } else if (`'"`.includes(char)) quote = char;
      else if ('[({'.includes(char)) depth++;
      else if ('])}'.includes(char)) depth--;
      else if (char === ',' && depth <= 0) cuts.push(at);
    }
    return cuts.map((cut, index) => line.slice(cut + 1, cuts[index + 1]).trim()).filter((entry) => entry !== '');
  });
}

/** A ConfigMap holds only strings, so a list of maps comes as YAML inside one. */
function decodeList(text: string, schema: Schema | undefined, path: Path): Json {
  const isYaml = /^\s*-\s/.test(text) || (allows(schema?.items, 'object') && /^\s*\[/.test(text));
  if (!isYaml) return splitList(text);
  try {
    const [list] = new Stream(text).documents;
    return list instanceof Sequence ? decode(list, schema, path) : text;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw new InputError(`setting ${formatPath(path)} is not a valid YAML list: ${error.message}`);
  }
}

/** The schema decides a scalar's type, not YAML: `version: 1.150` and `manager: on` are the strings that they look like. */
function decode(node: Node, schema: Schema | undefined, path: Path): Json {
  if (node instanceof Sequence) return node.items.map((item, index) => decode(item, schema?.items, [...path, index]));
  if (node instanceof Mapping) {
    const given = node.entries().filter(([key, value]) => !isAbsent(value) || !subschema(schema, key));
    return Object.fromEntries(
      given.map(([key, value]) => [key, decode(value, subschema(schema, key), [...path, key])]),
    );
  }
  if (node.isNull) return null;
  if (allows(schema, 'array')) return decodeList(node.text, schema, path);
  if (allows(schema, 'boolean') && /^(true|false)$/i.test(node.text)) return node.text.toLowerCase() === 'true';
  return node.text;
}

function settingsNode(config: Node | undefined, { name, kind }: Settings<unknown>): Node | undefined {
  if (isAbsent(config)) return undefined;
  if (!(config instanceof Mapping)) throw new InputError(`the config is not a map; write a ConfigMap or a ${kind}`);
  if (config.size === 0) return undefined;
  const given = textOf(config.get('kind'));
  if (given !== 'ConfigMap' && given !== kind) {
    const has = given === undefined ? 'no kind' : `kind "${given}"`;
    throw new InputError(`the config has ${has}, but ${name} takes a ConfigMap or a ${kind}.`);
  }
  // `kpt fn eval -- Kind key=value` sends the typed kind with a ConfigMap's `data`.
  const field = given === 'ConfigMap' || (config.get('data') && !config.get('spec')) ? 'data' : 'spec';
  const stray = config.keys.find((key) => !['apiVersion', 'kind', 'metadata', field].includes(key));
  if (stray !== undefined)
    throw new InputError(`unknown key "${stray}" in the config; a ${given}'s settings go under "${field}".`);
  return config.get(field);
}

function explain({ instancePath, keyword, params }: Violation, root: Schema, settings: Json): string {
  const path: (string | number)[] = [];
  let schema: Schema = root;
  let value: Json | undefined = settings;
  for (const key of pointerTokens(instancePath)) {
    path.push(Array.isArray(value) ? Number(key) : key);
    schema = subschema(schema, key) ?? {};
    value = (value as Record<string, Json>)[key];
  }
  const where = path.length === 0 ? 'the settings' : `setting ${formatPath(path)}`;
  if (params.additionalProperty !== undefined) {
    const known = Object.keys(schema.properties ?? {});
    const unknown = path.length === 0 ? 'unknown setting' : `${where} has the unknown key`;
    return `${unknown} "${params.additionalProperty}".${suggestion(params.additionalProperty, known)} Allowed: ${known.join(', ')}.`;
  }
  if (params.missingProperty !== undefined) return `${where} needs "${params.missingProperty}".`;
  if (keyword.startsWith('min')) return `${where} is empty; fill it in or leave it out.`;
  const allowed = (keyword === 'pattern' ? schema.patternErrorMessage : undefined) ?? describeValues(schema);
  const choices = schema.enum ?? (allows(schema, 'boolean') ? ['true', 'false'] : []);
  const hint = typeof value === 'string' ? suggestion(value, choices) : '';
  return `${where} cannot be ${JSON.stringify(value)}: it must be ${allowed}.${hint}`;
}

/** Returns undefined after reporting every fault in the settings. */
export function readConfig<Config>(
  config: Node | undefined,
  settings: Settings<Config>,
  report: Report,
): Config | undefined {
  const node = settingsNode(config, settings);
  const values = node && !isAbsent(node) ? decode(node, settings.schema, []) : {};
  if (settings.validate(values)) return values;
  const messages = (settings.validate.errors ?? []).map((violation) => explain(violation, settings.schema, values));
  for (const message of new Set(messages)) report.error(message);
  return undefined;
}
