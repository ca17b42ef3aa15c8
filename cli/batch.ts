/** Goes through a command's jobs in order, writes or shows their changes, and sums up. */
import { carryOut, type Job, type JobOutcome, needsWriting, outcomesOf } from '../lib/engine';
import { bySeverity, count, type Result, resultOf } from '../lib/krm';
import { actionOf, disk, isInside, pathFrom, repositoryRoot } from '../lib/repo';
import type { ChangeOptions } from './change-options';
import { Exit, exitFor } from './exit';
import { patchFor } from './output/diff';
import { withoutSecrets } from './output/quotations';
import type { FileReport, ReporterOptions } from './output/reporter';
import { CommandReport } from './output/report';
import { showFolderProgress, whileShowing } from './output/terminal';
import { OrderlyStop } from './signals';

interface BatchOptions extends ChangeOptions, Pick<ReporterOptions, 'keepsStdout' | 'jsonOnStderr'> {
  /** Whether the jobs never change a file, so that there is no count of those to give. */
  readonly onlyReads?: boolean;
  /** Whether the jobs may wait for programs, and need nothing of each other. */
  readonly sideBySide?: boolean;
}

/** git reads a patch's paths from the top of the repository, and refuses ones that climb. */
function diffBase(root: string): string {
  const cwd = process.cwd();
  return repositoryRoot(disk, root) ?? (isInside(root, cwd) ? cwd : root);
}

export class JobBatch {
  readonly report: CommandReport;
  private files = 0;
  private untouchedJobs = 0;
  private partlyWrittenJobs = 0;
  private worstExit = Exit.Success;

  /** `notes` came up in the search for the jobs. */
  constructor(
    private readonly options: BatchOptions,
    notes: readonly Result[],
  ) {
    const { keepsStdout = options.printsDiff, jsonOnStderr } = options;
    this.report = new CommandReport(options, { keepsStdout, jsonOnStderr });
    this.report.add(notes);
  }

  async run(jobs: readonly Job[], onDone?: (job: Job, outcome: JobOutcome) => void): Promise<void> {
    const { verbose, writes, sideBySide } = this.options;
    // A warning about an edit that has been written does not come again, so no way out may lose it.
    const stop = new OrderlyStop(() => {
      this.report.finish(Exit.Error, () => 'Stopped.');
    });
    let position = 0;
    try {
      for (const { job, outcome: pending } of outcomesOf(jobs, { verbose, sideBySide })) {
        const planned = await whileShowing(() => {
          showFolderProgress(job.root, position, jobs.length);
        }, pending);
        position++;
        await stop.ifSignalled();
        const willWrite = writes && needsWriting(planned);
        if (willWrite) stop.holdSignals();
        const outcome = willWrite ? carryOut(job, planned) : planned;
        this.tell(job, outcome);
        onDone?.(job, outcome);
        await stop.ifSignalled();
      }
    } catch (error) {
      this.report.add([resultOf(error)]);
      this.worstExit = Exit.Error;
    } finally {
      stop.releaseSignals();
    }
  }

  private tell(job: Job, outcome: JobOutcome): void {
    const results = withoutSecrets(outcome.results.toSorted(bySeverity), outcome.source?.tree);
    this.report.add(results, this.fileReports(job, outcome));
    this.tally(outcome);
  }

  private fileReports({ root }: Job, { changes, source }: JobOutcome): FileReport[] {
    const { printsDiff, writes: written, failsOnChange: fails } = this.options;
    const base = printsDiff ? diffBase(root) : undefined;
    return changes.map((change) => {
      const { file } = change;
      const report = { file, action: actionOf(change), written, fails };
      if (base === undefined) return report;
      const isIgnored = source?.tree.tracking?.isIgnored(file) ?? false;
      return { ...report, ...patchFor(change, pathFrom(base, file), { isIgnored }) };
    });
  }

  private tally(outcome: JobOutcome): void {
    const { changes, failure } = outcome;
    this.files += changes.length;
    if (failure && changes.length === 0) this.untouchedJobs++;
    else if (failure) this.partlyWrittenJobs++;
    if (exitFor(outcome) > this.worstExit) this.worstExit = exitFor(outcome);
  }

  /** What the jobs have come to by themselves. */
  get exit(): Exit {
    const failsForChanges = this.options.failsOnChange && this.files > 0;
    return this.worstExit === Exit.Success && failsForChanges ? Exit.Findings : this.worstExit;
  }

  /** Prints a line such as "3 packages: 2 files changed, 1 error; 1 failed and left untouched." */
  finish(subject: string, { summary, exit = this.exit }: { summary?: string; exit?: Exit } = {}): Exit {
    const { writes, onlyReads } = this.options;
    const changed = `${count(this.files, 'file')} ${writes ? 'changed' : 'would change'}`;
    const opening = [summary ?? [], onlyReads ? [] : changed].flat();
    const untouched = this.untouchedJobs > 0 ? `; ${this.untouchedJobs} failed and left untouched` : '';
    const partlyWritten = this.partlyWrittenJobs > 0 ? `; ${this.partlyWrittenJobs} failed and partly written` : '';
    return this.report.finish(
      exit,
      (counts) => `${subject}: ${[...opening, ...counts].join(', ')}${untouched}${partlyWritten}.`,
    );
  }
}
