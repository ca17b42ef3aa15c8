import { type Result, resultOf } from '../../lib/krm';
import { Exit } from '../exit';
import type { ReportOptions } from '../report-options';
import type { FileReport } from './file-report';
import { type Finding, toFinding } from './finding';
import { createReporter, type Format, type Manner, type Reporter } from './reporter';
import { Tally } from './tally';

/** What a command tells the user, as their options want it. */
export class Report {
  private readonly tally: Tally;
  private readonly reporter: Reporter;

  constructor(options: ReportOptions, streams: Pick<Manner, 'keepsStdout' | 'jsonOnStderr'> = {}) {
    this.tally = new Tally(options);
    this.reporter = createReporter(options.format, { ...options, ...streams });
    this.addResults(options.warnings);
  }

  add(findings: readonly Finding[], files: readonly FileReport[] = []): void {
    this.reporter.add(this.tally.sift(findings), files);
  }

  /** For results that name their place themselves, or have none. */
  addResults(results: readonly Result[]): void {
    this.add(results.map((result) => toFinding(result)));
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
export function reportFailure(thrown: unknown, format: Format, manner?: Manner): Exit {
  const reporter = createReporter(format, manner);
  reporter.add([toFinding(resultOf(thrown))]);
  // JSON is printed only at the end. The other formats need no closing line after the error.
  if (format === 'json') reporter.finish('The command failed.', Exit.Error);
  return Exit.Error;
}
