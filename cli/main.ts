import { resultOf, suggestion } from '../lib/krm';
import { tuneForShortRun } from '../lib/krm/engine';
import { STDERR, STDOUT } from '../lib/krm/stdio';
import { version } from '../package.json';
import { type Command, readArguments } from './arguments';
import { audit } from './commands/audit';
import { evaluate } from './commands/eval';
import { ignoreRules } from './commands/ignore-rules';
import { init } from './commands/init';
import { list } from './commands/list';
import { owners } from './commands/owners';
import { plan } from './commands/plan';
import { render } from './commands/render';
import { snapshot } from './commands/snapshot';
import { Exit } from './exit';
import { messages } from './messages';
import { toFinding } from './output/finding';
import { createReporter, type Format } from './output/reporter';
import { print } from './output/terminal';

export const COMMANDS = new Map<string, Command>(
  Object.entries({ render, eval: evaluate, plan, init, audit, owners, 'ignore-rules': ignoreRules, snapshot, list }),
);

const USAGE = `truce runs the krm-truce functions on files, and changes only the lines that they mean to change.

  truce render [PATH...]                       Run the pipelines of kpt packages.
  truce eval NAME [PATH...] [-- key=value...]  Run one function over folders or files.
  truce plan [PATH...] [--base REF]            Say what a change would create, prune and break.
  truce init [DIR]                             Add the usual steps to a Kptfile.
  truce audit [PATH...]                        Find packages that claim the same inventory or object.
  truce owners [PATH...]                       Find contested fields in kubectl's output.
  truce snapshot --cluster NAME                Turn kubectl's output into a LiveSnapshot.
  truce ignore-rules [PATH...|-] --for SYNCER  Tell Argo CD or Flux which fields to leave alone.
  truce list                                   Show the functions.
  truce COMMAND --help, truce --version

render and eval take --check, --diff, --fail-on-change and --format text|json|github.
Exit codes: 0 for success, 1 for findings or a failed validator, 2 for any other error.`;

function show(text: string): Exit {
  print(STDOUT, `${text.trimEnd()}\n`);
  return Exit.Success;
}

async function run([name, ...words]: readonly string[]): Promise<Exit> {
  let format: Format = 'text';
  try {
    if (name === undefined) {
      print(STDERR, `${USAGE}\n`);
      return Exit.Error;
    }
    if (name === '--version') return show(version);
    if (['--help', '-h', 'help'].includes(name)) return show(COMMANDS.get(words[0] ?? '')?.usage ?? USAGE);
    const command = COMMANDS.get(name);
    if (!command) {
      const known = [...COMMANDS.keys(), '--help', '--version'];
      throw messages.failure('unknown-command', { name, suggestion: suggestion(name, known) });
    }
    const args = readArguments(words, command);
    ({ format } = args);
    return args.flags.has('help') ? show(command.help?.(args) ?? command.usage) : await command.run(args);
  } catch (error) {
    const reporter = createReporter(format);
    reporter.add([toFinding(resultOf(error))]);
    if (format === 'json') reporter.finish('The command failed.', Exit.Error);
    return Exit.Error;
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
