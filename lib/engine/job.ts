/** The work on one workspace, from its files to the changes that they need. Nothing is written here. */
import { type Resource, resultOf } from '../krm';
import { Exit } from '../../cli/exit';
import type { Change } from '../repo/write/change';
import type { Listing } from '../repo/packages/walk';
import { type Finding, toFinding } from '../../cli/output/finding';
import { changesFor } from '../repo/changes';
import { filesLeftAlone, templateNotes } from '../repo/read/left-alone';
import type { Checkout } from '../repo/checkout';
import { Workspace } from '../repo/workspace';

export interface Job {
  readonly checkout: Checkout;
  readonly root: string;
  readonly list: () => Listing;
  /** Runs functions, and returns the items that the files should hold. */
  readonly run: (workspace: Workspace) => readonly Resource[];
}

/** Ends a job whose workspace has the reasons among its findings already. */
export class JobFailed extends Error {
  constructor(readonly exit: Exit) {
    super('the job has failed');
  }
}

export interface JobOutcome {
  readonly findings: readonly Finding[];
  readonly changes: readonly Change[];
  readonly exit: Exit;
}

/** The outcome when `thrown` has ended the job after these findings. */
export function failedOutcome({ root }: Job, earlier: readonly Finding[], thrown: unknown): JobOutcome {
  // What earlier steps say that they did has not happened after all.
  const findings = earlier.filter(({ severity }) => severity !== 'info');
  if (thrown instanceof JobFailed) return { findings, changes: [], exit: thrown.exit };
  return { findings: [...findings, toFinding(resultOf(thrown), { file: root })], changes: [], exit: Exit.Error };
}

/** With `verbose`, the findings name each file that was left alone. */
export function workOut(job: Job, { verbose = false } = {}): JobOutcome {
  const { checkout, root } = job;
  let workspace: Workspace | undefined;
  try {
    workspace = new Workspace(checkout, job.list());
    if (workspace.failed) throw new JobFailed(Exit.Error);
    const items = job.run(workspace);
    checkout.inventoriesAround(root).claim(root, items);
    const changes = changesFor(workspace, items);
    workspace.report(templateNotes(workspace));
    if (verbose) workspace.report(filesLeftAlone(workspace));
    return { findings: workspace.findings, changes, exit: Exit.Success };
  } catch (error) {
    return failedOutcome(job, workspace?.findings ?? [], error);
  }
}
