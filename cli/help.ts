import type { Command, Option } from './command';

/** Two columns, the second of which starts at the same place in each line. */
function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

function spell({ name, value }: Option): string {
  return value === undefined ? `--${name}` : `--${name} ${value}`;
}

export function commandHelp({ synopses, description, options }: Command): string {
  const table = options.length > 0 ? [columns(options.map((option) => [spell(option), option.help]))] : [];
  return [synopses.join('\n'), description, ...table].join('\n\n');
}

export function generalHelp(commands: ReadonlyMap<string, Command>): string {
  return `truce runs the krm-truce functions on files, and changes only the lines that they mean to change.

${columns([...commands].map(([name, { summary }]) => [`truce ${name}`, summary]))}

"truce COMMAND --help" shows a command's options, and "truce --version" the version.
Exit codes: 0 for success, 1 for findings or a failed validator, 2 for any other error.`;
}
