/** What `render` and `eval` share: go through workspaces one by one, write or show the changes, and sum up. */
import { bySeverity, count, type Resource } from '../lib/krm';
import type { Arguments } from './arguments';
import { unifiedDiff } from './diff';
import { isInside } from './discover';
import { type Finding, toFinding } from './finding';
import { repositoryRoot } from './git';
import type { Change } from './manifest';
import { createReporter, type FileReport, shortPath } from './reporter';
import { showProgress } from './terminal';
import type { Listing } from './walk';
import { Workspace } from './workspace';
import { writeChanges } from './write';

export const CHANGE_FLAGS = ['check', 'diff', 'fail-on-change'];

export const CHANGE_USAGE = `  --check            Write nothing; exit 1 if something would change.
  --diff             Write nothing; print a patch for git apply.
  --fail-on-change   Write, then exit 1 if anything changed.
  --format FORMAT    text (the default), json or github.`;

export const enum Exit {
  Success,
  Findings,
  Error,
}

export interface Job {
  readonly root: string;
  readonly list: () => Listing;
  /** Returns the items that the files should hold, or the exit code after a failure that it has reported. */
  readonly run: (workspace: Workspace) => readonly Resource[] | Exit;
}

interface Done {
  readonly findings: readonly Finding[];
  readonly changes: readonly Change[];
  readonly exit: Exit;
}

function runJob({ root, list, run }: Job, writes: boolean): Done {
  let findings: Finding[] = [];
  let exit = Exit.Error;
  try {
    const workspace = new Workspace(root, list());
    ({ findings } = workspace);
    const outcome = workspace.failed ? Exit.Error : run(workspace);
    if (typeof outcome === 'number') exit = outcome;
    else {
      const changes = workspace.changes(outcome);
      if (writes) writeChanges(root, changes);
      return { findings, changes, exit: Exit.Success };
    }
  } catch (error) {
    findings.push(toFinding(error, { file: root }));
  }
  // What earlier steps say that they did has not happened after all.
  return { findings: findings.filter(({ severity }) => severity !== 'info'), changes: [], exit };
}

/** git reads a patch's paths from the top of the repository, and refuses ones that climb. */
function diffBase(root: string): string {
  const cwd = process.cwd();
  return repositoryRoot(root) ?? (isInside(root, cwd) ? cwd : root);
}

function tally(findings: Readonly<Record<'error' | 'warning', number>>): string {
  return (['error', 'warning'] as const)
    .map((severity) => (findings[severity] > 0 ? `, ${count(findings[severity], severity)}` : ''))
    .join('');
}

export function runBatch(jobs: readonly Job[], subject: string, { flags, format }: Arguments): number {
  const writes = !flags.has('check') && !flags.has('diff');
  const fails = flags.has('check') || flags.has('fail-on-change');
  const reporter = createReporter(format, flags.has('diff'));
  const totals = { error: 0, warning: 0, info: 0, files: 0, failed: 0 };
  let exitCode: number = Exit.Success;

  jobs.forEach((job, position) => {
    showProgress(`[${position + 1}/${jobs.length}] ${shortPath(job.root)}`);
    const { findings, changes, exit } = runJob(job, writes);
    const base = flags.has('diff') ? diffBase(job.root) : undefined;
    const files = changes.map((change): FileReport => ({
      file: change.file,
      action: change.before === undefined ? 'create' : change.after === undefined ? 'delete' : 'update',
      written: writes,
      fails,
      diff: base && unifiedDiff(change, shortPath(change.file, base)),
    }));
    // Each step's summary line would bury the findings of a whole repository.
    const isRoutine = ({ severity, object }: Finding): boolean => severity === 'info' && object === undefined;
    const terse = format === 'github' || (format === 'text' && jobs.length > 1);
    reporter.add(findings.filter((finding) => !(terse && isRoutine(finding))).sort(bySeverity), files);

    for (const { severity } of findings) totals[severity]++;
    totals.files += files.length;
    if (exit !== Exit.Success) totals.failed++;
    exitCode = Math.max(exitCode, exit, fails && files.length > 0 ? Exit.Findings : Exit.Success);
  });

  const changed = `${count(totals.files, 'file')} ${writes ? 'changed' : 'would change'}`;
  const failed = totals.failed > 0 ? `; ${totals.failed} failed and left untouched` : '';
  reporter.finish(`${subject}: ${changed}${tally(totals)}${failed}.`, exitCode);
  return exitCode;
}
