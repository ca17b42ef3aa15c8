/** Runs a function as a process: a ResourceList from stdin to stdout. */
import {
  bySeverity,
  type Caller,
  isSilenced,
  messageOf,
  printable,
  type Resource,
  type Result,
  resultOf,
  systemCodeOf,
} from '../krm';
import { messages } from '../krm/messages';
import { ResourceList } from '../krm/resource-list';
import { isTerminal, readStdin, STDERR, STDIN, STDOUT, write } from '../krm/stdio';
import { Layout } from '../repo/layout/layout';
import { formatPath } from '../yaml';
import { andThen, type Eventual, orElse } from './eventual';
import type { KrmFunction } from './function';
import { Runner, type StepRun } from './runner';

const SUCCESS = 0;
export const FAILURE = 1;

interface Response {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}

/** As in `truce-set-managed-by: warning: web.yaml: Pod shop/web: already managed by "Helm". [other-manager]`. */
function logLine(fn: KrmFunction, { code, severity, message, resource, field, file }: Result): string {
  const place = [file ?? resource?.location.path, resource?.toString(), field && formatPath(field)].filter(Boolean);
  const line = [fn.settings.program, severity, ...place, message].join(': ');
  return `${printable(line)} [${code}]\n`;
}

/** Only for a fault in the function's code. An Error that it throws on purpose is about the input. */
function stackOf({ thrown }: Result): string[] {
  const isFault = thrown instanceof TypeError || thrown instanceof ReferenceError || thrown instanceof RangeError;
  return isFault ? [`${thrown.stack ?? ''}\n`] : [];
}

function show(text: string): Response {
  return { stdout: text, stderr: '', exitCode: SUCCESS };
}

/** Stdout stays empty. A ResourceList without items would make kpt delete the package. */
function refuse(fn: KrmFunction, result: Result): Response {
  return { stdout: '', stderr: logLine(fn, result), exitCode: FAILURE };
}

/** For one function, on items that come with no files around them. */
export function runnerFor(fn: KrmFunction, items: readonly Resource[], caller: Caller): Runner {
  return new Runner({
    items,
    layout: Layout.ofItems(items),
    problems: [],
    vocabulary: { functions: [fn.name], codes: fn.codes },
    callerIn: () => caller,
    locate: (results) => results,
  });
}

function runOn(list: ResourceList, fn: KrmFunction): Eventual<Response> {
  const runner = runnerFor(fn, list.items, list.orchestrator);
  // What is wrong with the input is said by every step, so it gives way to what this one has to say.
  const ofInput = runner.results.splice(0);
  const run = runner.run({ step: fn, config: list.config }, list.items);
  return andThen(run, (done) => answer(list, fn, done, [...runner.results, ...ofInput]));
}

function answer(list: ResourceList, fn: KrmFunction, run: StepRun, all: readonly Result[]): Response {
  const { items, failure, settings } = run;
  // The step speaks for its input too, so its setting is the only way to silence what is wrong with that.
  const results = all.filter((result) => !result.isDetail && !isSilenced(result, settings?.silence)).sort(bySeverity);
  const findings = results.filter(({ severity }) => severity !== 'info');
  const wouldGoUnseen = findings.length > 0 && !list.orchestrator.printsResults;
  return {
    stdout: list.print(items, results),
    stderr: (wouldGoUnseen ? findings.map((result) => logLine(fn, result)) : [])
      .concat(findings.flatMap(stackOf))
      .join(''),
    exitCode: failure ? FAILURE : SUCCESS,
  };
}

/** What the process answers to an input. Reading may fail too, so it happens in here. */
export function respond(fn: KrmFunction, readInput: () => string): Eventual<Response> {
  return orElse(
    () => runOn(new ResourceList(readInput()), fn),
    (error) => refuse(fn, resultOf(error)),
  );
}

export function respondToArguments(fn: KrmFunction, [argument]: readonly string[]): Eventual<Response> {
  if (argument === undefined) return isTerminal(STDIN) ? show(fn.help()) : respond(fn, readStdin);
  if (argument === '--help' || argument === '-h') return show(fn.help());
  if (argument === '--version') return show(`${fn.settings.version}\n`);
  return refuse(fn, messages.result('unexpected-argument', { argument }));
}

/** Prints the answer and sets the exit code. */
export function deliver(fn: KrmFunction, { stdout, stderr, exitCode }: Response): void {
  try {
    write(STDERR, stderr);
    write(STDOUT, stdout);
    process.exitCode = exitCode;
  } catch (error) {
    // kpt accepts output that is cut short, so the exit code has to say it.
    process.exitCode = FAILURE;
    const readerHasLeft = systemCodeOf(error) === 'EPIPE';
    const result = messages.result('cannot-write-output', { reason: messageOf(error) });
    if (!readerHasLeft) console.error(logLine(fn, result).trimEnd());
  }
}
