import { type Result, resultOf, STDERR, STDOUT } from '../../lib/krm';
import { Exit } from '../exit';
import type { ReportOptions } from '../report-options';
import type { FileReport, Format, Reporter, ReporterOptions } from './reporter';
import { githubReporter } from './github';
import { jsonReporter } from './json';
import { Tally } from './tally';
import { textReporter } from './text';

export function createReporter(format: Format, options: ReporterOptions = {}): Reporter {
  if (format === 'json') return jsonReporter(options.jsonOnStderr ? STDERR : STDOUT);
  const descriptor = options.keepsStdout ? STDERR : STDOUT;
  return format === 'github' ? githubReporter(descriptor, options) : textReporter(descriptor, options);
}

/** What a command tells the user, as their options want it. */
export class CommandReport {
  private readonly tally: Tally;
  private readonly reporter: Reporter;

  constructor(options: ReportOptions, streams: Pick<ReporterOptions, 'keepsStdout' | 'jsonOnStderr'> = {}) {
    this.tally = new Tally(options);
    this.reporter = createReporter(options.format, { ...options, ...streams });
    this.add(options.warnings);
  }

  add(results: readonly Result[], files: readonly FileReport[] = []): void {
    const ofFiles = files.flatMap(({ withheld }) => withheld ?? []);
    this.reporter.add(this.tally.sift([...results, ...ofFiles]), files);
  }

  /**
   * Returns the exit code, which the findings may have made worse.
   * @param closingLine Takes the counts of the findings, such as "2 warnings". Without it there is no such line.
   */
  finish(exit: Exit, closingLine?: (counts: readonly string[]) => string, { withErrors = true } = {}): Exit {
    const final = this.tally.exitAfter(exit);
    this.reporter.finish(closingLine?.(this.tally.counts({ withErrors })), final);
    return final;
  }
}

/** For an error that has ended a whole command, perhaps before its options were read. */
export function reportFailure(thrown: unknown, format: Format, options?: ReporterOptions): Exit {
  const reporter = createReporter(format, options);
  reporter.add([resultOf(thrown)]);
  // JSON is printed only at the end. The other formats need no closing line after the error.
  if (format === 'json') reporter.finish('The command failed.', Exit.Error);
  return Exit.Error;
}

/** Ends a command that has found nothing to work on. stdout is kept free, since it may be taken for a result. */
export function nothingToDo(notes: readonly Result[], options: ReportOptions): Exit {
  const report = new CommandReport(options, { keepsStdout: true });
  report.add(notes);
  return report.finish(Exit.Success, () => 'Nothing to do.');
}
