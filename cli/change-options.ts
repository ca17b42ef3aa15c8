/** The options that `render` and `eval` share. */
import type { Arguments } from './arguments';
import type { BatchOptions } from './run/batch';

export const CHANGE_FLAGS = ['check', 'diff', 'fail-on-change', 'require-tracked', 'verbose'];

export const CHANGE_USAGE = `  --check            Write nothing; exit 1 if something would change.
  --diff             Write nothing; print a patch for git apply.
  --fail-on-change   Write, then exit 1 if anything changed.
  --require-tracked  Exit 1 if git neither tracks nor ignores an inventory or a propagated copy.
  --verbose          Name each file that was left alone, and why.
  --format FORMAT    text (the default), json or github.`;

export function batchOptions({ flags, format }: Arguments): BatchOptions {
  return {
    format,
    writes: !flags.has('check') && !flags.has('diff'),
    verbose: flags.has('verbose'),
    printsDiff: flags.has('diff'),
    failsOnChange: flags.has('check') || flags.has('fail-on-change'),
  };
}
