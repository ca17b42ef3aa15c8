/** Functions' settings, as a command line gives them: `--fn-config FILE`, `key=value` or `NAME.key=value`. */
import { resolve } from 'node:path';
import { configMapOf, suggestion, takesAnyKey } from '../lib/krm';
import type { KrmFunction } from '../lib/engine';
import { type Node, textIn } from '../lib/yaml';
import type { Arguments, Option } from './command';
import { disk, readConfigFile } from '../lib/repo';
import { messages } from './messages';

export const FN_CONFIG_OPTION: Option = {
  name: 'fn-config',
  value: 'FILE',
  help: 'Take the settings from a ConfigMap or a typed config.',
};

function isKeyValue(word: string): boolean {
  return word.indexOf('=') > 0;
}

function splitAtEquals(word: string): [string, string] {
  const equals = word.indexOf('=');
  return [word.slice(0, equals), word.slice(equals + 1)];
}

function withSetting(settings: Map<string, string>, key: string, value: string): Map<string, string> {
  if (settings.has(key)) throw messages.failure('setting-repeated', { key });
  return settings.set(key, value);
}

/** The function that a key without a name is most likely meant for, put before it. */
function qualified(key: string, functions: readonly KrmFunction[]): string {
  const taker = functions.find(({ settings }) => Object.hasOwn(settings.schema.properties ?? {}, key));
  return `${taker?.name ?? 'NAME'}.${key}`;
}

/** Reads `NAME.key`, or a bare `key` where there is only one function to mean. */
function readKey(key: string, functions: readonly KrmFunction[]): [KrmFunction, string] {
  const dot = key.indexOf('.');
  const only = functions.length === 1 ? functions[0] : undefined;
  // A key of the user's choosing may have a dot of its own.
  const isBare = dot < 1 || (only !== undefined && takesAnyKey(only.settings) && !key.startsWith(`${only.name}.`));
  if (isBare && only) return [only, key];
  if (isBare) throw messages.failure('setting-without-function', { key, example: qualified(key, functions) });
  const names = functions.map((fn) => fn.name);
  const name = key.slice(0, dot).replace(/^truce-/, '');
  const fn = functions[names.indexOf(name)];
  if (fn) return [fn, key.slice(dot + 1)];
  const chosen = names.join(', ');
  throw messages.failure('setting-for-other-function', { key, name, chosen, suggestion: suggestion(name, names) });
}

/**
 * Shares out words of the form `NAME.key=value`. A function that none of them names has no entry. Keys and values are not
 * checked against the schema here.
 */
export function splitSettings(
  words: readonly string[],
  functions: readonly KrmFunction[],
): Map<KrmFunction, Map<string, string>> {
  const byFunction = new Map<KrmFunction, Map<string, string>>();
  for (const word of words) {
    if (!isKeyValue(word)) throw messages.failure('setting-without-value', { word });
    const [given, value] = splitAtEquals(word);
    const [fn, key] = readKey(given, functions);
    byFunction.set(fn, withSetting(byFunction.get(fn) ?? new Map<string, string>(), key, value));
  }
  return byFunction;
}

/** A typed config says by its kind which function it is for. */
function readTypedConfig(given: string, functions: readonly KrmFunction[]): [KrmFunction, Node] {
  const file = resolve(given);
  const config = readConfigFile(disk, file);
  const fn = functions.find(({ settings }) => settings.kind === textIn(config, 'kind'));
  if (fn) return [fn, config];
  const kinds = functions.map(({ settings }) => settings.kind).join(', ');
  throw messages.failure('config-without-function', { file, kinds });
}

/** The files of `--fn-config`, or else the words after `--`. */
function givenSettings({ allValues, rest: words }: Arguments): { files: readonly string[]; words: readonly string[] } {
  const files = allValues.get('fn-config') ?? [];
  if (files.length > 0 && words.length > 0) throw messages.failure('two-configs');
  const stray = words.find((word) => !isKeyValue(word));
  if (stray !== undefined) throw messages.failure('not-key-value', { word: stray });
  return { files, words };
}

/** The config of each function that the command line gives one. */
export function readSettings(args: Arguments, functions: readonly KrmFunction[]): Map<KrmFunction, Node> {
  const { files, words } = givenSettings(args);
  const lastFile = files.at(-1);
  if (lastFile === undefined) {
    return new Map([...splitSettings(words, functions)].map(([fn, settings]) => [fn, configMapOf(settings)]));
  }
  if (functions.length > 1) return new Map(files.map((file) => readTypedConfig(file, functions)));
  return new Map(functions.map((fn) => [fn, readConfigFile(disk, resolve(lastFile))]));
}

/** The config for a function whose keys are not known. */
export function readAnySettings(args: Arguments): Node {
  const { files, words } = givenSettings(args);
  const lastFile = files.at(-1);
  if (lastFile !== undefined) return readConfigFile(disk, resolve(lastFile));
  const settings = new Map<string, string>();
  for (const word of words) withSetting(settings, ...splitAtEquals(word));
  return configMapOf(settings);
}
