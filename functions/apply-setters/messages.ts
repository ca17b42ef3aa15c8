import type { Config } from '../../generated/apply-setters';
import { type Context, error, info, warning } from '../../lib/sdk';
import { detail, oneCode } from '../../lib/krm';

const setterMissing = oneCode('setter-missing', 'error', {
  cause: "A field's pattern has a name that the config lacks, and the field's present value does not give it for sure.",
  cure: 'Add all setters of the pattern to the config. No value may hold `${…}` itself.',
});

const invalidListSetter = oneCode('invalid-list-setter', 'error', {
  cause: "A list is marked with more than one `${name}` alone, or that setter's value is no list.",
  cure: 'Mark the list with one setter, and give it a string such as `"[a, b]"`.',
});

export const messages = {
  'setter-missing': setterMissing(
    "values for setters [{references}] must be provided, since the field's present value does not give them.",
  ),
  'setter-unstable': setterMissing(
    'the parts of "{pattern}" cannot be told apart in this value, so each render would change it again. Give all of its setters.',
  ),
  'setter-list-pattern': invalidListSetter(
    'invalid setter pattern for array node: "{pattern}". A list takes one setter and nothing else.',
  ),
  'setter-not-a-list': invalidListSetter(
    'input to array setter must be an array of values, and that of "{name}" is none. Write it as a string such as "[a, b]".',
  ),
  'no-setter-used': error({
    text: 'no field has any of the setters, which version 0.1 of apply-setters refuses.',
    cause: 'The step names `apply-setters:v0.1`, and has no setters or matches no field. It fails under kpt too.',
    cure: 'Remove the step, or use `v0.2`.',
  }),

  'setter-unused': warning({
    text: 'no field has a kpt-set comment for "{name}".{suggestion}',
    cause: 'A setter has nearly the name of one that a field asks for, and the config lacks that.',
    cure: 'Correct the name in the config or in the comment.',
  }),
  'setter-not-text': warning({
    text: 'the setter "{name}" is a list or a map, which counts as empty. Put it in quotes, or after a "|".',
    cause: 'As in the original function, only text is a value.',
    cure: 'Write the list as a string.',
  }),

  'setter-unneeded': detail('no field has a kpt-set comment for {names}.'),
  'setters-applied': info({ text: 'Setters have given their values to {fields}.', isSummary: true }),
};

export type Run = Context<Config, typeof messages>;
