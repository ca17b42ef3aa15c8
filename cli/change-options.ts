/** The options of the commands that change files. */
import type { Arguments } from './arguments';
import type { Option } from './command';
import { reportOptions } from './report-options';
import type { BatchOptions } from './run/batch';

export const DIFF_OPTION: Option = { name: 'diff', help: 'Write nothing; print a patch for git apply.' };

export const CHANGE_OPTIONS: readonly Option[] = [
  { name: 'check', help: 'Write nothing; exit 1 if something would change.' },
  DIFF_OPTION,
  { name: 'fail-on-change', help: 'Write, then exit 1 if anything changed.' },
];

export const REQUIRE_TRACKED_OPTION: Option = {
  name: 'require-tracked',
  help: 'Exit 1 if git neither tracks nor ignores an inventory or a propagated copy.',
};

export function batchOptions(args: Arguments): BatchOptions {
  const { flags } = args;
  return {
    ...reportOptions(args),
    writes: !flags.has('check') && !flags.has('diff'),
    printsDiff: flags.has('diff'),
    failsOnChange: flags.has('check') || flags.has('fail-on-change'),
  };
}
