/** What somebody else's function says, and what can go wrong with running it. */
import { error, info, Messages, oneCode, warning } from '../../krm';

const stepFailed = oneCode('step-failed', 'error', {
  cause:
    "Somebody else's function has ended with an error, has taken too long, or has printed [output that cannot be used](foreign-steps.md#when-a-step-fails).",
  cure: 'See what the function has said, and its manual.',
});

export const messages = new Messages({
  'step-not-started': error({
    text: 'the step "{label}" cannot be started. {fault}',
    cause:
      "A step's program or the container engine is missing or not executable, or its `exec` or `image` is not valid.",
    cure: 'Install it, or correct the step. A relative path starts from the current folder, as in kpt.',
  }),
  'step-failed': stepFailed(
    'the step "{label}" has failed (exit code {exitCode}; stderr: {stderr}), so nothing is changed. {fault}',
  ),
  'step-error': stepFailed('{said}'),

  'step-warning': warning({
    text: '{said}',
    cause: "Somebody else's function has given a warning, or an error with exit code 0.",
    cure: "See that function's manual.",
  }),

  'step-info': info('{said}'),
});

/** A sentence that says why a function's output cannot be used. */
export class OutputFault extends Error {}
