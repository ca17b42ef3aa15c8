/** The options that say how findings are shown, which every command with findings takes. */
import { CODES } from '../generated/codes';
import { checkSilenced, InputError, isError, type Result, splitList, suggestion } from '../lib/krm';
import type { Arguments, Option } from './command';
import { messages } from './messages';
import { type Format, FORMATS } from './output/reporter';

export interface ReportOptions {
  readonly format: Format;
  readonly silence: readonly string[];
  /** Besides errors: `warning`, or codes. */
  readonly failOn: readonly string[];
  /** Only warnings and errors are printed. */
  readonly quiet: boolean;
  /** Nothing is folded. */
  readonly verbose: boolean;
  /** What is wrong with these options, short of an error. */
  readonly warnings: readonly Result[];
}

const SEVERITIES = ['error', 'warning'];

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
  {
    name: 'fail-on',
    value: 'WHAT',
    offers: () => [...SEVERITIES, ...CODES.others],
    help: 'Exit 1 on any warning too (warning), or on a finding with this code. May be repeated.',
  },
  { name: 'quiet', help: 'Print only warnings and errors.' },
  { name: 'verbose', help: "Fold nothing, and add each step's summary and each file left alone." },
];

export const REPORT_OPTIONS: readonly Option[] = [formatOption(), ...FINDING_OPTIONS];

/** A format that only one command has reads as text. */
export function formatIn({ values }: Arguments): Format {
  return FORMATS.find((format) => format === values.get('format')) ?? 'text';
}

function failOnIn({ allValues }: Arguments): string[] {
  const named = (allValues.get('fail-on') ?? []).flatMap(splitList);
  const known = [...SEVERITIES, ...CODES.others, ...CODES.errors];
  const given = named.find((each) => !known.includes(each));
  if (given === undefined) return named;
  const hint = suggestion(given, SEVERITIES) || suggestion(given, known);
  throw messages.failure('unknown-choice', {
    given,
    option: '--fail-on',
    choices: 'error, warning, or the code of a finding',
    suggestion: hint,
  });
}

export function reportOptions(args: Arguments): ReportOptions {
  const { flags, allValues } = args;
  const silence = (allValues.get('silence') ?? []).flatMap(splitList);
  const faults = checkSilenced(silence, CODES);
  const error = faults.find(isError);
  if (error) throw new InputError(error);
  return {
    format: formatIn(args),
    silence,
    failOn: failOnIn(args),
    quiet: flags.has('quiet'),
    verbose: flags.has('verbose'),
    warnings: faults,
  };
}
