/** What any function may say: about its input, its settings and the contract that they all keep. */
import { InputError, messageOf } from './error';
import { error, Messages, warning } from './message-table';
import type { Result } from './result';

export const messages = new Messages({
  'unexpected-argument': error('unexpected argument "{argument}"; settings come in the functionConfig, see --help.'),
  'input-too-large': error('the input is larger than the limit of {limit}.'),
  'input-not-utf8': error('cannot read the input: line {lineNumber}: {reason}.'),
  'input-not-yaml': error('cannot read the input as YAML: {reason}'),
  'input-empty': error('the input is empty; expected a ResourceList on stdin.'),
  'not-a-resource-list': error(
    'the input is not a ResourceList: {reason}. Pipe plain manifests into "truce eval NAME -", or give it their folder.',
  ),
  'invalid-resource-list': error('cannot use the ResourceList: {fault}.'),
  'cannot-write-output': error('cannot write the output: {reason}'),

  'wrong-config-kind': error('the config {fault}, but {name} takes a ConfigMap or a {kind}.'),
  'misplaced-setting': error('unknown key "{key}" in the config; a {kind}\'s settings go under "{section}".'),
  'unknown-setting': error('{unknown} "{key}".{suggestion} Allowed: {known}.'),
  'missing-setting': error('{setting} needs "{key}".'),
  'empty-setting': error('{setting} is empty; fill it in or leave it out.'),
  'invalid-setting': error('{setting} cannot be {value}: it must be {allowed}.{suggestion}'),
  'setting-not-yaml': error('{setting} is not a valid YAML list: {reason}'),

  'include-matches-nothing': warning('include entry {selector} matches nothing; check its spelling and letter case.'),
  'partial-package': error('{name} needs the whole package, but {cause}. With part of it, {harm}.'),
  'duplicate-key': warning('the key "{key}" appears twice in one map. The last one counts; remove the other.'),
  'unknown-skip': warning('"{entry}" is neither true nor the name of a function, so it skips nothing.{suggestion}'),
  'unknown-code': error('no finding has the code "{given}", so it cannot be silenced.{suggestion}'),
  'silences-nothing': warning('no finding has the code "{given}", so this silences nothing.{suggestion}'),
  'silenced-error': warning('"{given}" is an error, and an error cannot be silenced.'),
  'wrong-shape': error('{reason}.'),
  'internal-error': error('internal error: {reason}'),
});

/** What to report for anything that was thrown. Only an InputError is the user's to mend. */
export function resultOf(thrown: unknown): Result {
  return thrown instanceof InputError
    ? thrown.result
    : messages.result('internal-error', { reason: messageOf(thrown) });
}
