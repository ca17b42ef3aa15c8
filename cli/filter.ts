/** `truce eval` as a filter. Whatever reads stdout may apply it, so that gets the whole new stream or nothing. */
import { type Call, streamJob, workOut } from '../lib/engine';
import { bySeverity, count, STDOUT } from '../lib/krm';
import { NO_FILE } from '../lib/kube/secrets';
import { type Change, PipedStream, STDIN_NAME } from '../lib/repo';
import { type ChangeOptions, changeOptions } from './change-options';
import type { Arguments } from './command';
import { Exit, exitFor } from './exit';
import { messages } from './messages';
import { patchFor } from './output/diff';
import { withoutSecrets } from './output/quotations';
import type { FileReport } from './output/reporter';
import { CommandReport, reportFailure } from './output/report';
import { print } from './output/terminal';
import { formatIn } from './report-options';

const ALL_ON_STDERR = { keepsStdout: true, jsonOnStderr: true };

/** A change that goes to stdout speaks for itself. One that is held back is named, or shown as a patch. */
function changeReports(change: Change | undefined, { printsDiff, failsOnChange }: ChangeOptions): FileReport[] {
  if (!change || !(printsDiff || failsOnChange)) return [];
  const patch = printsDiff ? patchFor(change, STDIN_NAME, NO_FILE) : {};
  return [{ file: change.file, action: 'update', written: false, fails: failsOnChange, ...patch }];
}

/**
 * Helm 3 takes an empty stdout from a post-renderer that succeeds for a release with no objects, and deletes them all.
 * So a run that prints neither the stream nor a patch prints a line that no applier accepts.
 */
function productOf(
  input: PipedStream,
  change: Change | undefined,
  hasPatch: boolean,
  { writes, format }: ChangeOptions,
): string {
  if (writes) return change ? (change.after ?? '') : input.text;
  if (!change) return `${STDIN_NAME} would not change.\n`;
  // The report has printed any patch on stdout, unless it is JSON, which holds the patch and goes to stderr.
  return hasPatch && format !== 'json' ? '' : `${STDIN_NAME} would change.\n`;
}

async function filter(args: Arguments, calls: readonly Call[]): Promise<Exit> {
  const forFiles = ['require-tracked', 'staged'].find((name) => args.flags.has(name));
  if (forFiles) throw messages.failure('option-needs-files', { option: `--${forFiles}` });
  const options = changeOptions(args);
  const input = new PipedStream(`truce-${calls[0]?.step.name ?? 'NAME'}`);
  const outcome = await workOut(streamJob(input, calls));
  const results = withoutSecrets(outcome.results).sort(bySeverity);
  const [change] = outcome.changes;

  const report = new CommandReport(options, ALL_ON_STDERR);
  const files = changeReports(change, options);
  const hasPatch = files.some(({ diff }) => diff !== undefined);
  report.add(results, files);
  const closingLine = (counts: readonly string[]): string =>
    `${STDIN_NAME}: ${[count(input.items.length, 'object'), ...counts].join(', ')}.`;
  const finalExit = report.finish(change && options.failsOnChange ? Exit.Findings : exitFor(outcome), closingLine);
  if (finalExit === Exit.Success) print(STDOUT, productOf(input, change, hasPatch, options));
  return finalExit;
}

/** `prepare` reads the command line. Its errors are caught here too, since some formats would put them on stdout. */
export async function runFilter(args: Arguments, prepare: () => readonly Call[]): Promise<Exit> {
  try {
    return await filter(args, prepare());
  } catch (error) {
    return reportFailure(error, formatIn(args), ALL_ON_STDERR);
  }
}
