/** Works out what may be typed at the cursor, from the tables of the commands and the schemas of the functions. */
import { allows, type Schema } from '../../lib/krm';
import type { Command, Option } from '../command';
import { CATALOG } from '../../features/catalog';

/** Whole words, or `files` where the shell should offer paths. */
export type Offers = readonly string[] | 'files';

const SCHEMAS = new Map(CATALOG.functions.map(({ settings }) => [settings.name, settings.schema]));

function after(prefix: string, words: readonly string[]): string[] {
  return words.map((word) => prefix + word);
}

/** `a=b=c` gives `a` and `b=c`. */
function splitAtEquals(typed: string): [key: string, value?: string] {
  const position = typed.indexOf('=');
  return position < 0 ? [typed] : [typed.slice(0, position), typed.slice(position + 1)];
}

/** For a list with commas: what has been typed of it, followed by each word that it lacks. */
function nextInList(words: readonly string[], typed: string): string[] {
  const finished = typed.slice(0, typed.lastIndexOf(',') + 1);
  const lacking = words.filter((word) => !finished.split(',').includes(word));
  return after(finished, lacking);
}

function valuesOf(schema: Schema, typed: string): readonly string[] {
  if (schema.items?.enum) return nextInList(schema.items.enum, typed);
  return schema.enum ?? (allows(schema, 'boolean') ? ['true', 'false'] : []);
}

/** Each key as `key=`, and once that is typed, its values. With `qualified`, a key is `FUNCTION.key`. */
function settingsOf(functions: readonly string[], typed: string, { qualified }: { qualified: boolean }): string[] {
  const settings = functions.flatMap((name) =>
    Object.entries(SCHEMAS.get(name)?.properties ?? {}).map(([key, schema]) => ({
      key: qualified ? `${name}.${key}` : key,
      schema,
    })),
  );
  const [typedKey, typedValue] = splitAtEquals(typed);
  if (typedValue === undefined) return settings.map(({ key }) => `${key}=`);
  const schema = settings.find(({ key }) => key === typedKey)?.schema;
  return schema ? after(`${typedKey}=`, valuesOf(schema, typedValue)) : [];
}

function optionValues({ form, choices, offers }: Option, typed: string): Offers {
  if (form === 'setting') return settingsOf(CATALOG.names, typed, { qualified: true });
  const words = choices ?? offers?.();
  if (!words) return 'files';
  return form === 'list' ? nextInList(words, typed) : words;
}

function commandOffers({ options, operands = {} }: Command, words: readonly string[], typed: string): Offers {
  const withValue = new Map(options.filter(({ value }) => value).map((option) => [`--${option.name}`, option]));
  const first = words.find((word, position) => !word.startsWith('-') && !withValue.has(words[position - 1] ?? ''));
  const paths = operands.takesPaths === false ? [] : 'files';

  if (words.includes('--')) {
    const functions = operands.first === 'functions' ? first : operands.settingsOf;
    return functions ? settingsOf(functions.split(','), typed, { qualified: functions.includes(',') }) : paths;
  }
  const awaitingValue = withValue.get(words.at(-1) ?? '');
  if (awaitingValue) return optionValues(awaitingValue, typed);
  if (typed.startsWith('-')) {
    const [name, typedValue] = splitAtEquals(typed);
    const option = withValue.get(name);
    if (!option || typedValue === undefined) return [...options.map((each) => `--${each.name}`), '--help'];
    const values = optionValues(option, typedValue);
    return values === 'files' ? values : after(`${name}=`, values);
  }
  if (first !== undefined || !operands.first) return paths;
  return operands.first === 'functions' ? nextInList(CATALOG.names, typed) : operands.first;
}

function allOffers(commands: ReadonlyMap<string, Command>, [name, ...words]: readonly string[], typed: string): Offers {
  if (name === undefined) return [...commands.keys(), 'help', '--help', '--version'];
  if (name === 'help' && words.length === 0) return [...commands.keys()];
  const command = commands.get(name);
  return command ? commandOffers(command, words, typed) : [];
}

/** `line` is the words after "truce". The cursor is at the end of the last one, which may be empty. */
export function offersFor(commands: ReadonlyMap<string, Command>, line: readonly string[]): Offers {
  const typed = line.at(-1) ?? '';
  const offers = allOffers(commands, line.slice(0, -1), typed);
  return offers === 'files' ? offers : offers.filter((offer) => offer.startsWith(typed));
}
