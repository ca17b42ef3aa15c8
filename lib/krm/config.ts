/** Reads a function's settings from a ConfigMap or a typed config, and checks them against its schema. */
import {
  formatPath,
  isAbsent,
  type Json,
  Mapping,
  type Node,
  type Path,
  Scalar,
  Sequence,
  Stream,
  textOf,
  toNode,
  YamlError,
} from '../yaml';
import { splitList } from './lists';
import { messages } from './messages';
import type { Result } from './result';
import {
  allows,
  type Description,
  describeValues,
  locate,
  type Schema,
  type Settings,
  subschema,
  takesAnyKey,
  type Violation,
} from './schema';
import { suggestion } from '../text/wording';

export function describeSetting(path: Path): string {
  return path.length === 0 ? 'the config' : `setting ${formatPath(path)}`;
}

/** A ConfigMap holds only strings, so a map or a list of maps comes as YAML inside one. */
function decodeYaml(text: string, schema: Schema | undefined, path: Path): Json {
  try {
    const [value] = new Stream(text).documents;
    return value && !(value instanceof Scalar) ? decode(value, schema, path) : text;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw messages.failure('setting-not-yaml', { setting: describeSetting(path), reason: error.message });
  }
}

function decodeList(text: string, schema: Schema | undefined, path: Path): Json {
  const isBlockList = /^\s*-\s/.test(text);
  const isFlowList = /^\s*\[/.test(text) && (allows(schema?.items, 'object') || !allows(schema?.items, 'string'));
  if (isBlockList || isFlowList) return decodeYaml(text, schema, path);
  return splitList(text).map((entry, index) => decodeText(entry, schema?.items, [...path, index]));
}

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** A text that is not of the schema's type stays as it is, to be refused. */
export function decodeText(text: string, schema: Schema | undefined, path: Path): Json {
  if (allows(schema, 'string')) return text;
  if (allows(schema, 'array')) return decodeList(text, schema, path);
  if (allows(schema, 'object')) return decodeYaml(text, schema, path);
  if (allows(schema, 'boolean') && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  const takesNumber = allows(schema, 'number') || allows(schema, 'integer');
  return takesNumber && DECIMAL.test(text.trim()) ? Number(text) : text;
}

/** The schema decides a scalar's type, not YAML: `version: 1.150` and `manager: on` are the strings that they look like. */
function decode(node: Node, schema: Schema | undefined, path: Path): Json {
  if (node instanceof Sequence) return node.items.map((item, index) => decode(item, schema?.items, [...path, index]));
  if (node instanceof Scalar) return node.isNull ? null : decodeText(node.text, schema, path);
  // A known key without a value is as good as left out. An unknown one stays, to be refused.
  const isLeftOut = (key: string, value: Node): boolean => {
    const ofKey = subschema(schema, key);
    return isAbsent(value) && ofKey !== undefined && !allows(ofKey, 'null');
  };
  const given = node.entries().filter(([key, value]) => !isLeftOut(key, value));
  return Object.fromEntries(given.map(([key, value]) => [key, decode(value, subschema(schema, key), [...path, key])]));
}

/** The part of the config that holds the settings. */
function settingsNode(config: Node | undefined, fn: Description): Node | undefined {
  const { name, kind } = fn;
  if (isAbsent(config)) return undefined;
  const wrongKind = (fault: string): Error => messages.failure('wrong-config-kind', { fault, name, kind });
  if (!(config instanceof Mapping)) throw wrongKind('The config is not a map.');
  if (config.size === 0) return undefined;

  const givenKind = textOf(config.get('kind'));
  if (takesAnyKey(fn)) return config.get('data') ?? (givenKind === kind ? config.get('spec') : undefined);
  if (givenKind === undefined) throw wrongKind('The config has no kind.');
  if (givenKind !== 'ConfigMap' && givenKind !== kind) throw wrongKind(`The config has the kind "${givenKind}".`);
  // `kpt fn eval -- Kind key=value` sends the typed kind with a ConfigMap's `data`.
  const hasOnlyData = config.get('data') !== undefined && config.get('spec') === undefined;
  const section = givenKind === 'ConfigMap' || hasOnlyData ? 'data' : 'spec';
  const stray = config.keys.find((key) => !['apiVersion', 'kind', 'metadata', section].includes(key));
  if (stray !== undefined) throw messages.failure('misplaced-setting', { key: stray, kind: givenKind, section });
  return config.get(section);
}

export function unknownSetting(parent: Path, key: string, known: readonly string[]): Result {
  return messages.result('unknown-setting', {
    key: parent.length === 0 ? key : formatPath([...parent, key]),
    suggestion: suggestion(key, known),
    known: known.join(', '),
  });
}

function explain(violation: Violation, root: Schema, settings: Json): Result {
  const { path, schema, value } = locate(violation, root, settings);
  const { keyword, params } = violation;
  const setting = describeSetting(path);
  if (params.additionalProperty !== undefined) {
    return unknownSetting(path, params.additionalProperty, Object.keys(schema.properties ?? {}));
  }
  if (params.missingProperty !== undefined) {
    return messages.result('missing-setting', { setting, key: params.missingProperty, reason: '' });
  }
  const isEmpty = typeof value === 'object' && Object.keys(value ?? {}).length === 0;
  if (isEmpty && (keyword === 'minItems' || keyword === 'minProperties'))
    return messages.result('empty-setting', { setting });

  const patternInWords = keyword === 'pattern' ? schema.patternErrorMessage : undefined;
  const isOfWrongKind = keyword === 'type' || keyword === 'enum' || violation.message === undefined;
  const allowed = patternInWords ?? (isOfWrongKind ? describeValues(schema) : '');
  const choices = schema.enum?.map(String) ?? (allows(schema, 'boolean') ? ['true', 'false'] : []);
  return messages.result('invalid-setting', {
    setting,
    value: JSON.stringify(value),
    reason: allowed === '' ? `it ${violation.message ?? 'is not allowed'}` : `it must be ${allowed}`,
    suggestion: typeof value === 'string' ? suggestion(value, choices) : '',
  });
}

/** The settings as they are given, with the types that the schema has for them. */
export function decodeConfig(given: Node | undefined, fn: Description): Json {
  const node = settingsNode(given, fn);
  return node && !isAbsent(node) ? decode(node, fn.schema, []) : {};
}

export interface CheckedConfig<Config> {
  readonly config?: Config;
  readonly errors: readonly Result[];
}

/** The settings with their defaults filled in, or else an error for each fault in them. */
export function checkConfig<Config>(
  values: Json,
  { schema, validate }: Pick<Settings<Config>, 'schema' | 'validate'>,
): CheckedConfig<Config> {
  if (validate(values)) return { config: values, errors: [] };
  const errors = (validate.errors ?? []).map((violation) => explain(violation, schema, values));
  // One wrong value can break two keywords, such as `type` and `enum`.
  const byMessage = new Map(errors.map((error) => [error.message, error]));
  return { errors: [...byMessage.values()] };
}

export function readConfig<Config>(given: Node | undefined, settings: Settings<Config>): CheckedConfig<Config> {
  return checkConfig(decodeConfig(given, settings), settings);
}

/** Settings in the form that a function and `readConfig` take. */
export function configMapOf(settings: Iterable<readonly [string, string]>): Node {
  const data = Mapping.of([...settings].map(([key, value]) => [key, toNode(value)]));
  return toNode({ apiVersion: 'v1', kind: 'ConfigMap', data });
}
