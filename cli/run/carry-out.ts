/** Works a job out, and writes its changes. */
import { once } from '../../lib/krm';
import { Exit } from '../exit';
import { messages } from '../files/messages';
import { PartlyWritten, removeLeftovers, writeChanges } from '../files/write';
import { toFinding } from '../output/finding';
import { uninterrupted } from '../signals';
import { failure, type Job, type Outcome, workOut } from './job';

function failedPartWay(job: Job, planned: Outcome, { written, cause }: PartlyWritten): Outcome {
  const failed = failure(job, planned.findings, cause);
  const extent = messages.result('partly-written', {
    file: job.root,
    written: written.length,
    total: planned.changes.length,
  });
  return { ...failed, findings: [...failed.findings, toFinding(extent)], changes: written };
}

/** The outcome's changes are exactly those that were made, even if the job has failed. */
export async function carryOut(job: Job, options: { readonly verbose: boolean }): Promise<Outcome> {
  const list = once(job.list);
  const planned = workOut({ ...job, list }, options);
  if (planned.exit !== Exit.Success) return planned;
  const { littered } = list();
  if (planned.changes.length === 0 && littered.size === 0) return planned;
  try {
    await uninterrupted(() => {
      removeLeftovers(job.root, littered);
      writeChanges(job.root, planned.changes);
    });
    return planned;
  } catch (error) {
    return error instanceof PartlyWritten ? failedPartWay(job, planned, error) : failure(job, planned.findings, error);
  }
}
