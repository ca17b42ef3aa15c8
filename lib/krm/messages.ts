/** What any function may say: about its input, its settings and the contract that they all keep. */
import { InputError, messageOf } from './error';
import { error, Messages, warning } from './message-table';
import { ShapeFault } from './resource';
import type { Result } from './result';

const NOT_UTF8 = 'the text is not valid UTF-8; save it as UTF-8.';

export const messages = new Messages({
  'unexpected-argument': error({
    text: 'unexpected argument "{argument}"; settings come in the functionConfig, see --help.',
    cause: 'An executable takes only `--help` and `--version`.',
    cure: "Put settings into the step's `configMap`, or after `--` in `kpt fn eval`.",
  }),
  'input-too-large': error({
    text: 'the input is larger than the limit of {limit}.',
    cause: 'Stdin, or a pipe that is given as a file, is beyond the [limit](limits.md).',
    cure: 'Split the package.',
  }),
  'input-not-utf8': error({
    text: `cannot read the input: line {lineNumber}: ${NOT_UTF8}`,
    cause: 'Stdin is UTF-16, or has bytes that are not UTF-8.',
    cure: 'Convert it.',
  }),
  'not-utf8': error({
    text: NOT_UTF8,
    cause: 'A file is UTF-16, or has bytes that are not UTF-8.',
    cure: 'Save it as UTF-8.',
  }),
  'input-not-yaml': error({
    text: 'cannot read the input as YAML: {reason}',
    cause: 'Stdin does not parse, or is beyond a [limit](limits.md).',
    cure: 'Correct the named line.',
  }),
  'input-empty': error({
    text: 'the input is empty; expected a ResourceList on stdin.',
    cause: 'Nothing came on stdin.',
    cure: 'Look at the program before it in the pipe.',
  }),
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

  'wrong-config-kind': error({
    text: '{name} takes a ConfigMap or a {kind}. {fault}',
    cause: "The config is neither a ConfigMap nor the function's own kind.",
    cure: 'Use one of the two [forms](settings.md#config).',
  }),
  'misplaced-setting': error({
    text: 'unknown key "{key}" in the config; a {kind}\'s settings go under "{section}".',
    cause: 'A key stands at the top of the config.',
    cure: 'Move it under `spec`, or under `data` in a ConfigMap.',
  }),
  'unknown-setting': error({
    text: 'unknown setting "{key}".{suggestion} Allowed: {known}.',
    cause: "A setting or a selector's field is unknown.",
    cure: 'See `truce eval NAME --help`.',
  }),
  'missing-setting': error({
    text: '{setting} needs "{key}".{reason}',
    cause: "An entry lacks a key that it needs, such as a rule's `paths`.",
    cure: 'Add the key.',
  }),
  'empty-setting': error({
    text: '{setting} is empty; fill it in or leave it out.',
    cause: 'An empty `include` or selector could mean everything or nothing.',
    cure: 'Fill it in, or leave it out.',
  }),
  'invalid-setting': error({
    text: '{setting} cannot be {value}: {reason}.{suggestion}',
    cause: 'A value has the wrong type or form.',
    cure: 'Give what the message allows.',
  }),
  'setting-not-yaml': error({
    text: '{setting} is not valid YAML: {reason}',
    cause: "A ConfigMap's value should hold YAML, and does not parse.",
    cure: 'Correct it.',
  }),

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
  'internal-error': error({
    text: 'internal error: {reason}',
    cause: 'A fault in krm-truce.',
    cure: 'Please report it with the input.',
  }),
});

/** What to report for anything that was thrown. */
export function resultOf(thrown: unknown): Result {
  if (thrown instanceof InputError) return thrown.result;
  if (!(thrown instanceof ShapeFault)) return messages.result('internal-error', { reason: messageOf(thrown) });
  return messages.result('wrong-shape', { resource: thrown.resource, field: thrown.field, reason: thrown.message });
}
