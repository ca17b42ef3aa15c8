/** `truce eval` as a filter. Whatever reads stdout may apply it, so that gets the whole new stream or nothing. */
import { count } from '../../lib/krm';
import { STDOUT } from '../../lib/krm/stdio';
import type { Arguments } from '../arguments';
import { batchOptions } from '../change-options';
import { Exit } from '../exit';
import type { Change } from '../../lib/repo/write/change';
import { type PipedFile, readPiped, STDIN_NAME } from '../../lib/repo/read/printed';
import { unifiedDiff } from '../output/diff';
import type { FileReport } from '../output/file-report';
import { Report, reportFailure } from '../output/report';
import { print } from '../output/terminal';
import { formatIn } from '../report-options';
import type { BatchOptions } from './batch';
import type { Evaluation } from '../../lib/engine/evaluation';
import { helmCaveat, isHelmOutput } from './helm-output';
import { workOutStream } from '../../lib/engine/stream';
import { messages } from '../messages';

const ALL_ON_STDERR = { keepsStdout: true, jsonOnStderr: true };

/** A change that goes to stdout speaks for itself. One that is held back is named, or shown as a patch. */
function changeReports(change: Change | undefined, { printsDiff, failsOnChange }: BatchOptions): FileReport[] {
  if (!change || !(printsDiff || failsOnChange)) return [];
  const diff = printsDiff ? unifiedDiff(change, STDIN_NAME) : undefined;
  return [{ file: change.file, action: 'update', written: false, fails: failsOnChange, diff }];
}

/**
 * Helm 3 takes an empty stdout from a post-renderer that succeeds for a release with no objects, and deletes them all.
 * So a run that prints neither the stream nor a patch prints a line that no applier accepts.
 */
function productOf(input: PipedFile, change: Change | undefined, { writes, format }: BatchOptions): string {
  if (writes) return change ? (change.after ?? '') : input.text;
  if (!change) return `${STDIN_NAME} would not change.\n`;
  // The report has printed the patch on stdout, unless it is JSON, which holds the patch and goes to stderr.
  return format === 'json' ? `${STDIN_NAME} would change.\n` : '';
}

function filter(args: Arguments, evaluations: readonly Evaluation[]): Exit {
  if (args.flags.has('require-tracked')) throw messages.failure('option-needs-files', { option: '--require-tracked' });
  const options = batchOptions(args);
  const input = readPiped();
  const { findings, objects, change, exit } = workOutStream(input, evaluations);

  const report = new Report(options, ALL_ON_STDERR);
  const caveat = isHelmOutput(input.text) ? helmCaveat(findings, options) : [];
  report.add([...findings, ...caveat], changeReports(change, options));
  const closingLine = (counts: readonly string[]): string =>
    `${STDIN_NAME}: ${[count(objects, 'object'), ...counts].join(', ')}.`;
  const finalExit = report.finish(change && options.failsOnChange ? Exit.Findings : exit, closingLine);
  if (finalExit === Exit.Success) print(STDOUT, productOf(input, change, options));
  return finalExit;
}

/** `prepare` reads the command line. Its errors are caught here too, since some formats would put them on stdout. */
export function runFilter(args: Arguments, prepare: () => readonly Evaluation[]): Exit {
  try {
    return filter(args, prepare());
  } catch (error) {
    return reportFailure(error, formatIn(args), ALL_ON_STDERR);
  }
}
