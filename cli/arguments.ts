import { parseArgs } from 'node:util';
import { suggestion } from '../lib/krm';
import { Problem } from './finding';
import { type Format, FORMATS } from './reporter';

export interface Arguments {
  readonly positionals: readonly string[];
  /** What follows `--`. */
  readonly rest: readonly string[];
  readonly flags: ReadonlySet<string>;
  readonly values: ReadonlyMap<string, string>;
  readonly format: Format;
}

export interface Command {
  /** What `--help` prints. */
  readonly usage: string;
  /** What it prints instead, if the other arguments call for something more specific. */
  readonly help?: (args: Arguments) => string | undefined;
  readonly flags?: readonly string[];
  /** The options that take a value. */
  readonly values?: readonly string[];
  /** Returns the exit code. */
  readonly run: (args: Arguments) => number;
}

export function readArguments(args: readonly string[], command: Command): Arguments {
  const flagNames = ['help', ...(command.flags ?? [])];
  const valueNames = command.values ?? [];
  const options = Object.fromEntries(valueNames.map((name) => [name, { type: 'string' } as const]));
  const { tokens } = parseArgs({
    args: [...args],
    options: { ...options, help: { type: 'boolean', short: 'h' } },
    strict: false,
    tokens: true,
  });

  const [positionals, rest]: [string[], string[]] = [[], []];
  const [flags, values] = [new Set<string>(), new Map<string, string>()];
  let words = positionals;
  for (const token of tokens) {
    if (token.kind === 'option-terminator') words = rest;
    else if (token.kind === 'positional') words.push(token.value);
    else if (valueNames.includes(token.name)) {
      if (!token.value || (!token.inlineValue && token.value.startsWith('--')))
        throw new Problem(`${token.rawName} needs a value.`);
      values.set(token.name, token.value);
    } else if (!flagNames.includes(token.name)) {
      const known = [...flagNames, ...valueNames].map((name) => `--${name}`);
      throw new Problem(
        `unknown option ${token.rawName}.${suggestion(token.rawName, known)} This command takes ${known.join(', ')}.`,
      );
    } else if (token.value === undefined) flags.add(token.name);
    else throw new Problem(`${token.rawName} takes no value.`);
  }
  const given = values.get('format') ?? 'text';
  const format = FORMATS.find((each) => each === given);
  if (!format)
    throw new Problem(`--format cannot be "${given}"; use ${FORMATS.join(', ')}.${suggestion(given, FORMATS)}`);
  return { positionals, rest, flags, values, format };
}
