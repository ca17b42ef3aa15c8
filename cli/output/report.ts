import { isError, type Result, resultOf, STDERR, STDOUT } from '../../lib/krm';
import { Exit } from '../exit';
import type { ReportOptions } from '../report-options';
import { type FileReport, findingAt, type Format, type Reporter, type ReporterOptions } from './reporter';
import { Findings } from './findings';
import { githubReporter } from './github';
import { jsonReporter } from './json';
import { textReporter } from './text';

export function createReporter(format: Format, options: ReporterOptions = {}): Reporter {
  if (format === 'json') return jsonReporter(options.jsonOnStderr ? STDERR : STDOUT);
  const descriptor = options.keepsStdout ? STDERR : STDOUT;
  return format === 'github' ? githubReporter(descriptor, options) : textReporter(descriptor, options);
}

/** What a command tells the user. Changed files are told at once, and findings at the end, when all their places are known. */
export class CommandReport {
  private readonly findings: Findings;
  private readonly reporter: Reporter;

  constructor(options: ReportOptions, streams: Pick<ReporterOptions, 'keepsStdout' | 'jsonOnStderr'> = {}) {
    this.findings = new Findings(options);
    this.reporter = createReporter(options.format, { ...options, ...streams });
    this.add(options.warnings);
  }

  add(results: readonly Result[], files: readonly FileReport[] = []): void {
    const ofFiles = files.flatMap(({ withheld }) => withheld ?? []);
    this.findings.add([...results, ...ofFiles]);
    // After a write that has failed half-way, the user needs to know each file that did change.
    this.reporter.addFiles(files, results.some(isError));
  }

  /**
   * Returns the exit code, which the findings may have made worse.
   * @param closingLine Takes the counts of the findings, such as "2 warnings". Without it there is no such line.
   */
  finish(exit: Exit, closingLine?: (counts: readonly string[]) => string, { withErrors = true } = {}): Exit {
    const final = this.findings.exitAfter(exit);
    const shown = this.findings.toShow();
    this.reporter.addFindings(shown);
    this.reporter.finish(closingLine?.(this.findings.counts(shown, { withErrors })), final);
    return final;
  }
}

/** For an error that has ended a whole command, perhaps before its options were read. */
export function reportFailure(thrown: unknown, format: Format, options?: ReporterOptions): Exit {
  const reporter = createReporter(format, options);
  reporter.addFindings([findingAt(resultOf(thrown))]);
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
