/** Reads a function's settings from a ConfigMap or a typed config, and checks them against its schema. */
import {
  formatPath,
  isAbsent,
  type Json,
  Mapping,
  type Node,
  type Path,
  Sequence,
  Stream,
  textOf,
  toNode,
  YamlError,
} from '../yaml';
import { splitList } from './lists';
import { messages } from './messages';
import type { Result } from './result';
import { allows, describeValues, locate, type Schema, type Settings, subschema, type Violation } from './schema';
import { suggestion } from './wording';

function describeSetting(path: Path): string {
  return path.length === 0 ? 'the settings' : `setting ${formatPath(path)}`;
}

/** A ConfigMap holds only strings, so a list of maps comes as YAML inside one. */
function decodeList(text: string, schema: Schema | undefined, path: Path): Json {
  const isBlockList = /^\s*-\s/.test(text);
  const isFlowList = allows(schema?.items, 'object') && /^\s*\[/.test(text);
  if (!isBlockList && !isFlowList) return splitList(text);
  try {
    const [list] = new Stream(text).documents;
    return list instanceof Sequence ? decode(list, schema, path) : text;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw messages.failure('setting-not-yaml', { setting: describeSetting(path), reason: error.message });
  }
}

/** The schema decides a scalar's type, not YAML: `version: 1.150` and `manager: on` are the strings that they look like. */
function decode(node: Node, schema: Schema | undefined, path: Path): Json {
  if (node instanceof Sequence) return node.items.map((item, index) => decode(item, schema?.items, [...path, index]));
  if (node instanceof Mapping) {
    // A known key without a value is as good as left out. An unknown one stays, to be refused.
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

/** The part of the config that holds the settings. */
function settingsNode(config: Node | undefined, { name, kind }: Settings<unknown>): Node | undefined {
  if (isAbsent(config)) return undefined;
  const wrongKind = (fault: string): Error => messages.failure('wrong-config-kind', { fault, name, kind });
  if (!(config instanceof Mapping)) throw wrongKind('The config is not a map.');
  if (config.size === 0) return undefined;

  const givenKind = textOf(config.get('kind'));
  if (givenKind === undefined) throw wrongKind('The config has no kind.');
  if (givenKind !== 'ConfigMap' && givenKind !== kind) throw wrongKind(`The config has the kind "${givenKind}".`);
  // `kpt fn eval -- Kind key=value` sends the typed kind with a ConfigMap's `data`.
  const hasOnlyData = config.get('data') !== undefined && config.get('spec') === undefined;
  const section = givenKind === 'ConfigMap' || hasOnlyData ? 'data' : 'spec';
  const stray = config.keys.find((key) => !['apiVersion', 'kind', 'metadata', section].includes(key));
  if (stray !== undefined) throw messages.failure('misplaced-setting', { key: stray, kind: givenKind, section });
  return config.get(section);
}

function explain(violation: Violation, root: Schema, settings: Json): Result {
  const { path, schema, value } = locate(violation, root, settings);
  const { keyword, params } = violation;
  const setting = describeSetting(path);
  if (params.additionalProperty !== undefined) {
    const known = Object.keys(schema.properties ?? {});
    return messages.result('unknown-setting', {
      key: path.length === 0 ? params.additionalProperty : formatPath([...path, params.additionalProperty]),
      suggestion: suggestion(params.additionalProperty, known),
      known: known.join(', '),
    });
  }
  if (params.missingProperty !== undefined) {
    return messages.result('missing-setting', { setting, key: params.missingProperty });
  }
  if (keyword === 'minItems' || keyword === 'minProperties') return messages.result('empty-setting', { setting });

  const patternInWords = keyword === 'pattern' ? schema.patternErrorMessage : undefined;
  const choices = schema.enum ?? (allows(schema, 'boolean') ? ['true', 'false'] : []);
  return messages.result('invalid-setting', {
    setting,
    value: JSON.stringify(value),
    allowed: patternInWords ?? describeValues(schema),
    suggestion: typeof value === 'string' ? suggestion(value, choices) : '',
  });
}

/** The settings with their defaults filled in, or else an error for each fault in them. */
export function readConfig<Config>(
  given: Node | undefined,
  settings: Settings<Config>,
): { readonly config?: Config; readonly errors: readonly Result[] } {
  const node = settingsNode(given, settings);
  const values = node && !isAbsent(node) ? decode(node, settings.schema, []) : {};
  if (settings.validate(values)) return { config: values, errors: [] };
  const errors = (settings.validate.errors ?? []).map((violation) => explain(violation, settings.schema, values));
  // One wrong value can break two keywords, such as `type` and `enum`.
  const byMessage = new Map(errors.map((error) => [error.message, error]));
  return { errors: [...byMessage.values()] };
}

/** Settings in the form that a function and `readConfig` take. */
export function configMapOf(settings: Iterable<readonly [string, string]>): Node {
  const data = Mapping.of([...settings].map(([key, value]) => [key, toNode(value)]));
  return toNode({ apiVersion: 'v1', kind: 'ConfigMap', data });
}
