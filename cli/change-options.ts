/** The options of the commands that change files. */
import type { Arguments, Option } from './command';
import { type ReportOptions, reportOptions } from './report-options';

export const DIFF_OPTION: Option = { name: 'diff', help: 'Write nothing; print a patch for git apply.' };

export const CHANGE_OPTIONS: readonly Option[] = [
  { name: 'check', help: 'Write nothing; exit 1 if something would change.' },
  DIFF_OPTION,
  { name: 'fail-on-change', help: 'Write, then exit 1 if anything changed.' },
];

export const STAGED_OPTION: Option = {
  name: 'staged',
  help: "Read the files as git's index has them, as a hook should.",
};

export const REQUIRE_TRACKED_OPTION: Option = {
  name: 'require-tracked',
  help: 'Exit 1 if git neither tracks nor ignores an inventory or a propagated copy.',
};

export interface ChangeOptions extends ReportOptions {
  readonly writes: boolean;
  readonly printsDiff: boolean;
  readonly failsOnChange: boolean;
}

export function changeOptions(args: Arguments): ChangeOptions {
  const { flags } = args;
  return {
    ...reportOptions(args),
    writes: !flags.has('check') && !flags.has('diff'),
    printsDiff: flags.has('diff'),
    failsOnChange: flags.has('check') || flags.has('fail-on-change'),
  };
}
