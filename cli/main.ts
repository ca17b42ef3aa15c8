import { STDERR, STDOUT, suggestion } from '../lib/krm';
import { tuneForShortRun } from '../lib/krm/v8-tuning';
import { version } from '../package.json';
import { readArguments } from './arguments';
import type { Command } from './command';
import { Exit } from './exit';
import { commandHelp, generalHelp } from './help';
import { messages } from './messages';
import { reportFailure } from './output/report';
import type { Format } from './output/reporter';
import { print } from './output/terminal';
import { formatIn } from './report-options';

function show(text: string): Exit {
  print(STDOUT, `${text.trimEnd()}\n`);
  return Exit.Success;
}

async function run(commands: ReadonlyMap<string, Command>, [name, ...words]: readonly string[]): Promise<Exit> {
  let format: Format = 'text';
  try {
    if (name === undefined) {
      print(STDERR, `${generalHelp(commands)}\n`);
      return Exit.Error;
    }
    if (name === '--version') return show(version);
    if (['--help', '-h', 'help'].includes(name)) {
      const subject = commands.get(words[0] ?? '');
      return show(subject ? commandHelp(subject) : generalHelp(commands));
    }
    const command = commands.get(name);
    if (!command) {
      const known = [...commands.keys(), '--help', '--version'];
      throw messages.failure('unknown-command', { name, suggestion: suggestion(name, known) });
    }
    const args = readArguments(words, command);
    format = formatIn(args);
    return args.flags.has('help') ? show(command.help?.(args) ?? commandHelp(command)) : await command.run(args);
  } catch (error) {
    return reportFailure(error, format);
  }
}

/** @param commands All of them, or only the one that the first word names. */
export async function main(commands: ReadonlyMap<string, Command>): Promise<void> {
  tuneForShortRun();
  process.exitCode = Exit.Error;
  try {
    process.exitCode = await run(commands, process.argv.slice(2));
  } catch {
    // Not even the error could be printed, so the exit code has to say it.
  }
}
