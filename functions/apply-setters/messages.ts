import type { Config } from '../../generated/apply-setters';
import { type Context, error, info, warning } from '../../lib/sdk';

export const messages = {
  'setter-missing': error({
    text: "values for setters [{references}] must be provided, since the field's present value does not give them.",
    cause: 'A `${name}` would stay in the field: the config lacks that setter, or the value of a setter holds it.',
    cure: 'Add the setter to the config. No value may hold `${…}` itself.',
  }),
  'setter-unstable': error({
    text: 'the parts of "{pattern}" cannot be told apart in this value, so each render would change it again. Give all of its setters.',
    cause: 'A name that the config lacks is derived from the field, and comes out differently the next time.',
    cure: 'Add the other setters of the pattern to the config.',
  }),
  'setter-list-pattern': error({
    text: 'invalid setter pattern for array node: "{pattern}". A list takes one setter and nothing else.',
    cause: 'The comment on a list has more than one `${name}` alone.',
    cure: 'Mark the list with one setter, or mark its items.',
  }),
  'setter-not-a-list': error({
    text: 'input to array setter must be an array of values, and that of "{name}" is none. Write it as a string such as "[a, b]".',
    cause: 'A setter marks a list, and its value is not a string that holds a list in YAML.',
    cure: 'Correct the value.',
  }),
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

  'setter-unneeded': info({ text: 'no field has a kpt-set comment for {names}.', isSummary: true }),
  'setters-applied': info({ text: 'Setters have given their values to {fields}.', isSummary: true }),
};

export type Run = Context<Config, typeof messages>;
