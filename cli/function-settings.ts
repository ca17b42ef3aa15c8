/** A function's settings, as a command line gives them: `--fn-config FILE`, or `-- key=value`. */
import { resolve } from 'node:path';
import { error, Messages } from '../lib/krm';
import { Mapping, type Node, toNode } from '../lib/yaml';
import type { Arguments } from './arguments';
import type { Option } from './command';
import { disk } from './files/disk';
import { readConfigFile } from './files/read';

const messages = new Messages({
  'two-configs': error('give either --fn-config or key=value settings, not both.'),
  'not-key-value': error('"{word}" after -- is not key=value; paths and options go before the --.'),
});

/** For the table of each command that reads settings. */
export const SETTINGS_MESSAGES = messages.table;

export const FN_CONFIG_OPTION: Option = {
  name: 'fn-config',
  value: 'FILE',
  help: 'Take the settings from a ConfigMap or a typed config.',
};

function readPair(word: string): [string, Node] {
  const equals = word.indexOf('=');
  if (equals < 1) throw messages.failure('not-key-value', { word });
  return [word.slice(0, equals), toNode(word.slice(equals + 1))];
}

export function readSettings({ rest, values }: Arguments): Node {
  const file = values.get('fn-config');
  if (file === undefined) return toNode({ apiVersion: 'v1', kind: 'ConfigMap', data: Mapping.of(rest.map(readPair)) });
  if (rest.length > 0) throw messages.failure('two-configs');
  return readConfigFile(disk, resolve(file));
}
