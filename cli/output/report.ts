import type { Exit } from '../exit';
import type { ReportOptions } from '../report-options';
import type { FileReport } from './file-report';
import { type Finding, toFinding } from './finding';
import { createReporter, type Reporter } from './reporter';
import { Tally } from './tally';

/** What a command tells the user, as their options want it. */
export class Report {
  private readonly tally: Tally;
  private readonly reporter: Reporter;

  /** With `keepsStdout`, that is kept for a patch or another product of the command. */
  constructor(options: ReportOptions, { keepsStdout = false, jsonOnStderr = false } = {}) {
    this.tally = new Tally(options);
    this.reporter = createReporter(options.format, { ...options, keepsStdout, jsonOnStderr });
    this.add(options.warnings.map((result) => toFinding(result)));
  }

  add(findings: readonly Finding[], files: readonly FileReport[] = []): void {
    this.reporter.add(this.tally.sift(findings), files);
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
