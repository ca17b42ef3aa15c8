import { STDERR, STDOUT, suggestion } from '../lib/krm';
import { tuneForShortRun } from '../lib/krm/v8-tuning';
import { version } from '../package.json';
import { readArguments } from './arguments';
import type { Command } from './command';
import { audit } from './commands/audit';
import { completion } from './commands/completion';
import { evaluate } from './commands/eval';
import { explain } from './commands/explain';
import { handOver } from './commands/hand-over';
import { ignoreRules } from './commands/ignore-rules';
import { init } from './commands/init';
import { list } from './commands/list';
import { create } from './commands/new';
import { owners } from './commands/owners';
import { plan } from './commands/plan';
import { render } from './commands/render';
import { snapshot } from './commands/snapshot';
import { Exit } from './exit';
import { commandHelp, generalHelp } from './help';
import { messages } from './messages';
import { reportFailure } from './output/report';
import type { Format } from './output/reporter';
import { print } from './output/terminal';
import { formatIn } from './report-options';

export const COMMANDS = new Map<string, Command>(
  Object.entries({
    render,
    eval: evaluate,
    plan,
    init,
    audit,
    owners,
    'hand-over': handOver,
    'ignore-rules': ignoreRules,
    snapshot,
    list,
    explain,
    new: create,
  }),
);
COMMANDS.set('completion', completion(COMMANDS));

function show(text: string): Exit {
  print(STDOUT, `${text.trimEnd()}\n`);
  return Exit.Success;
}

async function run([name, ...words]: readonly string[]): Promise<Exit> {
  let format: Format = 'text';
  try {
    if (name === undefined) {
      print(STDERR, `${generalHelp(COMMANDS)}\n`);
      return Exit.Error;
    }
    if (name === '--version') return show(version);
    if (['--help', '-h', 'help'].includes(name)) {
      const subject = COMMANDS.get(words[0] ?? '');
      return show(subject ? commandHelp(subject) : generalHelp(COMMANDS));
    }
    const command = COMMANDS.get(name);
    if (!command) {
      const known = [...COMMANDS.keys(), '--help', '--version'];
      throw messages.failure('unknown-command', { name, suggestion: suggestion(name, known) });
    }
    const args = readArguments(words, command);
    format = formatIn(args);
    return args.flags.has('help') ? show(command.help?.(args) ?? commandHelp(command)) : await command.run(args);
  } catch (error) {
    return reportFailure(error, format);
  }
}

export async function main(): Promise<void> {
  tuneForShortRun();
  process.exitCode = Exit.Error;
  try {
    process.exitCode = await run(process.argv.slice(2));
  } catch {
    // Not even the error could be printed, so the exit code has to say it.
  }
}
