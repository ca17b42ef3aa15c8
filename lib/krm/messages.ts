/** What any function may say: about its input, its settings and the contract that they all keep. */
import { InputError, messageOf } from './error';
import { error, Messages, warning } from './message-table';
import { ShapeFault } from './resource';
import type { Result } from './result';
import { inputEmpty, internalError, invalidSetting, invalidYaml, notUtf8, tooLarge, usage } from './common-codes';

const NOT_UTF8 = 'the text is not valid UTF-8; save it as UTF-8.';

export const messages = new Messages({
  'unexpected-argument': usage('unexpected argument "{argument}"; settings come in the functionConfig, see --help.'),
  'input-too-large': tooLarge('the input is larger than the limit of {limit}.'),
  'input-not-utf8': notUtf8(`cannot read the input: line {lineNumber}: ${NOT_UTF8}`),
  'not-utf8': notUtf8(NOT_UTF8),
  'input-not-yaml': invalidYaml('cannot read the input as YAML: {reason}'),
  'input-empty': inputEmpty('the input is empty; expected a ResourceList on stdin.'),
  'not-a-resource-list': error({
    text: 'the input is not a ResourceList: {reason}. Pipe plain manifests into "truce eval NAME -", or give it their folder.',
    cause: 'Stdin holds plain manifests.',
    cure: 'Pipe them into [`truce eval NAME -`](truce.md#streams), or pipe `kpt fn source` in.',
  }),
  'invalid-resource-list': error({
    text: 'cannot use the ResourceList: {fault}.',
    cause: 'The ResourceList has an unknown version or the wrong shape.',
    cure: 'Look at the program that wrote it.',
  }),
  'cannot-write-output': error({
    text: 'cannot write the output: {reason}',
    cause: 'Writing to stdout failed part-way.',
    cure: 'Mend the cause, and discard that output.',
  }),

  'wrong-config-kind': invalidSetting('{name} takes a ConfigMap or a {kind}. {fault}'),
  'misplaced-setting': invalidSetting('unknown key "{key}" in the config; a {kind}\'s settings go under "{section}".'),
  'unknown-setting': error({
    text: 'unknown setting "{key}"; allowed: {known}.{suggestion}',
    cause: "A setting or a selector's field is unknown.",
    cure: 'See `truce eval NAME --help`.',
  }),
  'missing-setting': invalidSetting('{setting} needs "{key}".{reason}'),
  'empty-setting': invalidSetting('{setting} is empty; fill it in or leave it out.'),
  'invalid-setting': invalidSetting('{setting} cannot be {value}: {reason}.{suggestion}'),
  'setting-not-yaml': invalidSetting('{setting} is not valid YAML: {reason}'),

  'include-matches-nothing': warning({
    text: 'include entry {selector} matches nothing; check its spelling and letter case.',
    cause: 'No object fits an `include` entry.',
    cure: 'Check its spelling; kinds are case-sensitive.',
  }),
  'duplicate-key': warning({
    text: 'the key "{key}" appears twice in one map. The last one counts; remove the other.',
    cause: 'A map has a key twice, and kubectl and kpt silently take the last.',
    cure: 'Remove the one that you do not mean.',
  }),
  'unknown-skip': warning({
    text: '"{entry}" is neither true nor the name of a function, so it skips nothing.{suggestion}',
    cause:
      'An entry of the annotation `krm-truce/skip` looks like a misspelt function, or like another word for true, so the object is not skipped.',
    cure: 'Correct it, or write `"true"` to skip all.',
  }),
  'unknown-code': error({
    text: 'no finding has the code "{given}", so it cannot be silenced.{suggestion}',
    cause: '`silence` or `--silence` names an unknown code.',
    cure: 'Correct it.',
  }),
  'silences-nothing': warning({
    text: 'no finding has the code "{given}", so this silences nothing.{suggestion}',
    cause: 'The annotation `krm-truce/silence` has a misspelt code, or a setting names one that has been retired.',
    cure: 'Correct it.',
  }),
  'silenced-error': warning({
    text: '"{given}" is an error, and an error cannot be silenced.',
    cause: 'An error cannot be silenced.',
    cure: 'Take its code out, and mend the error.',
  }),
  'wrong-shape': error({
    text: '{reason}.',
    cause: 'A field cannot be set, because a parent such as `labels` is not a map.',
    cure: 'Correct the manifest.',
  }),
  'function-failed': error({
    text: '{name} has failed: {reason}',
    cause: 'A function that is [written on the library](sdk.md) has thrown an error, or has misused the library.',
    cure: "Tell the function's author.",
  }),
  'internal-error': internalError('internal error: {reason}'),
});

/** What to report for anything that was thrown. */
export function resultOf(thrown: unknown): Result {
  if (thrown instanceof InputError) return thrown.result;
  if (!(thrown instanceof ShapeFault)) return messages.result('internal-error', { reason: messageOf(thrown) });
  return messages.result('wrong-shape', { resource: thrown.resource, field: thrown.field, reason: thrown.message });
}
