/** What can be wrong with a Kptfile's pipeline. */
import { error, info, Messages, oneCode, warning } from '../../krm';

const SKIPPED_STEPS = 'skipped {steps}: {names}. {remedy}';

const invalidKptfile = oneCode('invalid-kptfile', 'error', {
  cause:
    'A file named `Kptfile` is none, has a key or a shape that kpt refuses, or has a `configPath` that leads to no single config in the package.',
  cure: 'Correct the part that the message names.',
});

export const messages = new Messages({
  'unknown-function': error({
    text: 'there is no function "{name}"; see "truce list".{suggestion}',
    cause: 'There is no such function.',
    cure: 'See `truce list`.',
  }),
  'not-a-kptfile': invalidKptfile('expected a regular file with apiVersion kpt.dev/v1 and kind Kptfile.'),
  'unknown-kptfile-key': invalidKptfile('{path} has the unknown key "{key}"; allowed: {known}.{suggestion}'),
  'invalid-kptfile': invalidKptfile('{path} is not valid. {requirement}'),
  'invalid-config-path': invalidKptfile('configPath "{path}" cannot be used. {fault}'),
  'foreign-steps-strict': error({
    text: SKIPPED_STEPS,
    cause: 'With `--strict`, a pipeline has steps that would be skipped.',
    cure: 'Add `--allow-exec` or `--allow-images`, or use `kpt fn render`.',
  }),

  'inventory-in-subpackage': warning({
    text: '{name} belongs in the root package only: applying the root ignores this inventory.',
    cause: "Applying the root package ignores a subpackage's inventory.",
    cure: "Move the step to the root's Kptfile.",
  }),
  'inventory-step-lost': warning({
    text: 'the Kptfile has lost the step that keeps this inventory up to date. Restore the steps from git, or run: {command}',
    cause:
      'The Kptfile has lost its `generate-inventory` step, as can happen in `kpt pkg update`, so the inventory goes stale.',
    cure: 'Put the steps back, [where an update keeps them](start/kpt.md#fetched-packages). If you took the step out, silence this on the inventory.',
  }),
  'skipped-step-changed': warning({
    text: 'the step "{label}" or its config has changed, and truce has skipped it, so the result is not known. {remedy}',
    cause: 'A check or a plan cannot say whether the files are what the step makes of them with its new config.',
    cure: 'Add `--allow-exec` or `--allow-images`, or check the package with `kpt fn render`.',
  }),
  'skipped-step-follows': warning({
    text: '{step} has edits that the skipped step "{label}" after it may change again, {outcome}. {remedy}',
    cause: 'Part of a pipeline gives other files than all of it may.',
    cure: 'Add `--allow-exec` or `--allow-images`, or render with kpt.',
  }),
  'step-order': warning({
    text: '"{step}" should come before "{earlier}", or a second render may change more.',
    cause: 'In this order, a second render would make further changes.',
    cure: 'Use the [usual order](kpt.md#order).',
  }),

  'foreign-steps': info(SKIPPED_STEPS),
});
