/** Runs a function as a process: a ResourceList from stdin to stdout. */
import { version } from '../../package.json';
import { formatPath, YamlError } from '../yaml';
import { duplicateKeyWarnings } from './duplicates';
import { tuneForShortRun } from './engine';
import { codeOf, InputError, messageOf } from './error';
import type { KrmFunction } from './function';
import { functionHelp } from './help';
import { bySeverity, type Result } from './report';
import { ResourceList } from './resource-list';
import { isTerminal, readStdin, STDERR, STDIN, STDOUT, write } from './stdio';
import { printable } from './wording';

export interface Response {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}

function logLine(program: string, { severity, message, resource, field }: Result): string {
  const place = [resource?.location.path, resource?.toString(), field && formatPath(field)].filter(Boolean);
  return `${printable([program, severity, ...place, message].join(': '))}\n`;
}

/** Never writes an empty list for input that it could not read: kpt would delete the package. */
export function respond(fn: KrmFunction, readInput: () => string): Response {
  const program = `truce-${fn.settings.name}`;
  try {
    const list = new ResourceList(readInput());
    const outcome = fn.run(list.items, list.config, list.caller);
    const results = outcome.results.concat(duplicateKeyWarnings(list.items)).sort(bySeverity);
    const findings = results.filter(({ severity }) => severity !== 'info');
    const hidden = findings.length > 0 && list.caller.showsResults ? [] : findings;
    return {
      stdout: list.print(outcome.items, results),
      stderr: hidden.map((result) => logLine(program, result)).join(''),
      exitCode: outcome.failure ? 1 : 0,
    };
  } catch (error) {
    const lead =
      error instanceof YamlError ? 'cannot read the input as YAML: ' : error instanceof InputError ? '' : 'failed: ';
    return {
      stdout: '',
      stderr: logLine(program, { severity: 'error', message: lead + messageOf(error) }),
      exitCode: 1,
    };
  }
}

function answer(fn: KrmFunction, [argument]: readonly string[]): Response {
  const show = (stdout: string): Response => ({ stdout, stderr: '', exitCode: 0 });
  if (argument === '--version') return show(`${version}\n`);
  if (argument === '--help' || argument === '-h' || (argument === undefined && isTerminal(STDIN))) {
    return show(functionHelp(fn.settings));
  }
  return respond(fn, () => {
    if (argument === undefined) return readStdin();
    throw new InputError(`unexpected argument "${argument}"; settings come in the functionConfig, see --help`);
  });
}

export function main(fn: KrmFunction): void {
  tuneForShortRun();
  const { stdout, stderr, exitCode } = answer(fn, process.argv.slice(2));
  process.exitCode = 1;
  try {
    write(STDERR, stderr);
    write(STDOUT, stdout);
    process.exitCode = exitCode;
  } catch (error) {
    if (codeOf(error) !== 'EPIPE')
      console.error(`truce-${fn.settings.name}: cannot write the output: ${messageOf(error)}`);
  }
}
