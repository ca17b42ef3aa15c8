/** Goes through a command's jobs one by one, writes or shows their changes, and sums up. */
import { bySeverity, count, type Result } from '../../lib/krm';
import { Exit } from '../exit';
import { actionOf } from '../../lib/repo/write/change';
import { repositoryRoot } from '../../lib/repo/git/git';
import { isInside, pathFrom } from '../../lib/repo/tree/paths';
import { unifiedDiff } from '../output/diff';
import type { FileReport } from '../output/file-report';
import type { Finding } from '../output/finding';
import { Report } from '../output/report';
import { showFolderProgress } from '../output/terminal';
import type { ReportOptions } from '../report-options';
import { carryOut } from './carry-out';
import { type Job, type JobOutcome, workOut } from '../../lib/engine/job';

/** What a command makes of all its jobs together. */
export interface Conclusion {
  readonly results: readonly Result[];
  /** Goes into the closing line. */
  readonly summary: string;
  readonly exit: Exit;
}

export interface BatchOptions extends ReportOptions {
  readonly writes: boolean;
  readonly printsDiff: boolean;
  readonly failsOnChange: boolean;
  /** What came up in the search for the jobs. */
  readonly searchResults?: readonly Result[];
  /** Whether the jobs never change a file, so that there is no count of those to give. */
  readonly onlyReads?: boolean;
  /** The files that are only named, where others get a patch. */
  readonly omitsDiffOf?: (file: string) => boolean;
  readonly conclude?: (exit: Exit) => Conclusion;
}

/** git reads a patch's paths from the top of the repository, and refuses ones that climb. */
export function diffBase({ checkout: { tree }, root }: Pick<Job, 'checkout' | 'root'>): string {
  const cwd = process.cwd();
  return repositoryRoot(tree, root) ?? (isInside(root, cwd) ? cwd : root);
}

function fileReports(job: Job, { changes }: JobOutcome, options: BatchOptions): FileReport[] {
  const base = options.printsDiff ? diffBase(job) : undefined;
  return changes.map((change) => ({
    file: change.file,
    action: actionOf(change),
    written: options.writes,
    fails: options.failsOnChange,
    diff: base && !options.omitsDiffOf?.(change.file) ? unifiedDiff(change, pathFrom(base, change.file)) : undefined,
  }));
}

/** Such as a step's summary line. */
function isRoutine({ severity, object }: Finding): boolean {
  return severity === 'info' && object === undefined;
}

class Totals {
  private files = 0;
  private untouchedJobs = 0;
  private partlyWrittenJobs = 0;
  private worstExit = Exit.Success;

  constructor(private readonly options: BatchOptions) {}

  add({ changes, exit }: JobOutcome): void {
    this.files += changes.length;
    if (exit !== Exit.Success) {
      if (changes.length === 0) this.untouchedJobs++;
      else this.partlyWrittenJobs++;
    }
    if (exit > this.worstExit) this.worstExit = exit;
  }

  get exit(): Exit {
    const failsForChanges = this.options.failsOnChange && this.files > 0;
    return this.worstExit === Exit.Success && failsForChanges ? Exit.Findings : this.worstExit;
  }

  /** As in "2 files changed, 1 error; 1 failed and left untouched". */
  describe(summary: string | undefined, findings: readonly string[]): string {
    const changed = `${count(this.files, 'file')} ${this.options.writes ? 'changed' : 'would change'}`;
    const opening = [summary ?? [], this.options.onlyReads ? [] : changed].flat();
    const counts = [...opening, ...findings].join(', ');
    const untouched = this.untouchedJobs > 0 ? `; ${this.untouchedJobs} failed and left untouched` : '';
    const partlyWritten = this.partlyWrittenJobs > 0 ? `; ${this.partlyWrittenJobs} failed and partly written` : '';
    return counts + untouched + partlyWritten;
  }
}

/** `subject` opens the closing line, as in "3 packages". */
export async function runBatch(jobs: readonly Job[], subject: string, options: BatchOptions): Promise<Exit> {
  const { format } = options;
  const report = new Report(options, { keepsStdout: options.printsDiff });
  // Each step's summary line would bury the findings of a whole repository.
  const omitsRoutine = !options.verbose && (format === 'github' || (format === 'text' && jobs.length > 1));
  const totals = new Totals(options);
  report.addResults(options.searchResults ?? []);
  for (const [position, job] of jobs.entries()) {
    showFolderProgress(job.root, position, jobs.length);
    const tell = (outcome: JobOutcome): void => {
      const shown = outcome.findings.filter((finding) => !(omitsRoutine && isRoutine(finding)));
      report.add(shown.sort(bySeverity), fileReports(job, outcome, options));
      totals.add(outcome);
    };
    if (options.writes) await carryOut(job, options, tell);
    else tell(workOut(job, options));
  }
  const { results = [], summary, exit = totals.exit } = options.conclude?.(totals.exit) ?? {};
  report.addResults(results);
  return report.finish(exit, (counts) => `${subject}: ${totals.describe(summary, counts)}.`);
}
