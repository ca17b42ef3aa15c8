/** The options that say how findings are shown, which every command with findings takes. */
import { CODES } from '../generated/codes';
import { checkSilenced, InputError, isError, type Result, splitList } from '../lib/krm';
import type { Arguments, Option } from './command';
import { type Format, FORMATS } from './output/reporter';

export interface ReportOptions {
  readonly format: Format;
  readonly silence: readonly string[];
  readonly failsOnWarning: boolean;
  /** Only warnings and errors are printed. */
  readonly quiet: boolean;
  /** Nothing is folded. */
  readonly verbose: boolean;
  /** What is wrong with these options, short of an error. */
  readonly warnings: readonly Result[];
}

export function formatOption(choices: readonly string[] = FORMATS): Option {
  const [usual, ...others] = choices;
  return { name: 'format', value: 'FORMAT', choices, help: `${usual ?? ''} (the default), ${others.join(', ')}.` };
}

export const FINDING_OPTIONS: readonly Option[] = [
  {
    name: 'silence',
    value: 'CODE',
    offers: () => CODES.others,
    help: 'Do not show the warnings or information with this code. May be repeated.',
  },
  { name: 'fail-on', value: 'SEVERITY', choices: ['error', 'warning'], help: 'With warning, exit 1 on a warning too.' },
  { name: 'quiet', help: 'Print only warnings and errors.' },
  { name: 'verbose', help: 'Fold nothing, and name each file that was left alone.' },
];

export const REPORT_OPTIONS: readonly Option[] = [formatOption(), ...FINDING_OPTIONS];

/** A format that only one command has reads as text. */
export function formatIn({ values }: Arguments): Format {
  return FORMATS.find((format) => format === values.get('format')) ?? 'text';
}

export function reportOptions(args: Arguments): ReportOptions {
  const { flags, values, allValues } = args;
  const silence = (allValues.get('silence') ?? []).flatMap(splitList);
  const faults = checkSilenced(silence, CODES);
  const error = faults.find(isError);
  if (error) throw new InputError(error);
  return {
    format: formatIn(args),
    silence,
    failsOnWarning: values.get('fail-on') === 'warning',
    quiet: flags.has('quiet'),
    verbose: flags.has('verbose'),
    warnings: faults,
  };
}
