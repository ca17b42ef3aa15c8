import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { suggestion } from '../lib/krm';
import type { Arguments, Command, Option } from './command';
import { disk } from '../lib/repo';
import { messages } from './messages';

function requireChoice(option: string, given: string, choices: Option['choices']): void {
  if (!choices || choices.includes(given)) return;
  throw messages.failure('unknown-choice', {
    given,
    suggestion: suggestion(given, choices),
    option,
    choices: choices.join(', '),
  });
}

/** pre-commit appends file names with no `--` before them, so a file `-x.yaml` becomes `./-x.yaml`. */
function withPlainPaths(words: readonly string[], options: readonly string[]): string[] {
  const terminator = words.includes('--') ? words.indexOf('--') : words.length;
  const isOption = (word: string): boolean => word === '-h' || options.includes(word.replace(/=.*/s, ''));
  const isDashedPath = (word: string): boolean =>
    word.startsWith('-') && word !== '-' && !isOption(word) && disk.stat(resolve(word)) !== undefined;
  return words.map((word, position) => (position < terminator && isDashedPath(word) ? `./${word}` : word));
}

export function readArguments(args: readonly string[], command: Command): Arguments {
  const known = ['--help', ...command.options.map(({ name }) => `--${name}`)];
  const withValue = new Map(command.options.filter(({ value }) => value).map((option) => [option.name, option]));
  const options = Object.fromEntries([...withValue.keys()].map((name) => [name, { type: 'string' } as const]));
  // Node's strict mode would refuse the same mistakes, but without a suggestion.
  const { tokens } = parseArgs({
    args: withPlainPaths(args, known),
    options: { ...options, help: { type: 'boolean', short: 'h' } },
    strict: false,
    tokens: true,
  });

  const positionals: string[] = [];
  const rest: string[] = [];
  const flags = new Set<string>();
  const values = new Map<string, string>();
  const allValues = new Map<string, string[]>();
  let words = positionals;
  for (const token of tokens) {
    if (token.kind === 'option-terminator') words = rest;
    else if (token.kind === 'positional') words.push(token.value);
    else if (withValue.has(token.name)) {
      const tookNextOption = !token.inlineValue && token.value?.startsWith('--');
      if (!token.value || tookNextOption) throw messages.failure('option-needs-value', { option: token.rawName });
      requireChoice(token.rawName, token.value, withValue.get(token.name)?.choices);
      values.set(token.name, token.value);
      allValues.set(token.name, [...(allValues.get(token.name) ?? []), token.value]);
    } else if (known.includes(`--${token.name}`)) {
      if (token.value !== undefined) throw messages.failure('option-takes-no-value', { option: token.rawName });
      flags.add(token.name);
    } else {
      const option = token.rawName;
      throw messages.failure('unknown-option', {
        option,
        known: known.join(', '),
        suggestion: suggestion(option, known),
      });
    }
  }
  return { positionals, rest, flags, values, allValues };
}

/** For a command whose words are all paths, before and after `--`. */
export function pathsIn({ positionals, rest }: Arguments): string[] {
  return [...positionals, ...rest];
}

export function orCurrentFolder(paths: readonly string[]): readonly string[] {
  return paths.length > 0 ? paths : ['.'];
}
