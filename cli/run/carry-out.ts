/** Works a job out, and writes its changes. */
import { once } from '../../lib/krm';
import { Exit } from '../exit';
import { messages } from '../../lib/repo/messages';
import { PartlyWritten, removeLeftovers, writeChanges } from '../../lib/repo/write/write';
import { toFinding } from '../output/finding';
import { uninterrupted } from '../signals';
import { failedOutcome, type Job, type JobOutcome, workOut } from '../../lib/engine/job';

function failedPartWay(job: Job, planned: JobOutcome, { written, cause }: PartlyWritten): JobOutcome {
  const failed = failedOutcome(job, planned.findings, cause);
  const extent = messages.result('partly-written', {
    file: job.root,
    written: written.length,
    total: planned.changes.length,
  });
  return { ...failed, findings: [...failed.findings, toFinding(extent)], changes: written };
}

/** The outcome's changes are exactly those that were made, even if the job has failed. */
function write(job: Job, planned: JobOutcome, littered: Iterable<string>): JobOutcome {
  try {
    removeLeftovers(job.root, littered);
    writeChanges(job.root, planned.changes);
    return planned;
  } catch (error) {
    return error instanceof PartlyWritten
      ? failedPartWay(job, planned, error)
      : failedOutcome(job, planned.findings, error);
  }
}

/** Once writing has begun, Ctrl-C waits until `report` has told the user what was written. */
export async function carryOut(
  job: Job,
  options: { readonly verbose: boolean },
  report: (outcome: JobOutcome) => void,
): Promise<void> {
  const list = once(job.list);
  const planned = workOut({ ...job, list }, options);
  const hasWork = planned.exit === Exit.Success && (planned.changes.length > 0 || list().littered.size > 0);
  if (hasWork) {
    await uninterrupted(() => {
      report(write(job, planned, list().littered));
    });
  } else {
    report(planned);
  }
}
