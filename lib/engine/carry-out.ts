/** Puts a job's changes on the disk. */
import type { Result } from '../krm';
import { type Change, disk, messages, PartlyWritten, removeLeftovers, writeChanges } from '../repo';
import { errorAt, type Job, type JobOutcome, withoutInformation } from './job';

/** Whether `carryOut` has anything to do. */
export function needsWriting({ source, changes, failure }: JobOutcome): boolean {
  return !failure && changes.length + (source?.listing.littered.size ?? 0) > 0;
}

/** git may store other line ends than the disk has, as under core.autocrlf. */
function isMadeAlready({ file, after }: Change): boolean {
  const onDisk = disk.stat(file)?.kind === 'file' ? disk.read(file).toString() : undefined;
  return after?.replaceAll('\r\n', '\n') === onDisk?.replaceAll('\r\n', '\n');
}

/** A change that was worked out from git's index cannot be made to a file that is otherwise on the disk. */
function obstacleTo(change: Change, { source }: JobOutcome): Result | undefined {
  const { file } = change;
  const cause = source?.tree.tracking?.differenceFromDisk(file);
  if (cause === 'sparse') return messages.result('not-checked-out', { file });
  return cause && messages.result(isMadeAlready(change) ? 'fix-not-staged' : 'unstaged-edits', { file });
}

function write(root: string, planned: JobOutcome): JobOutcome {
  const obstacles = planned.changes.flatMap((change) => obstacleTo(change, planned) ?? []);
  const results = [...planned.results, ...obstacles];
  if (obstacles.some(({ code }) => code !== 'fix-not-staged')) {
    const failure = obstacles.some(({ code }) => code === 'not-checked-out') ? 'error' : 'verdict';
    return { ...planned, results: withoutInformation(results), changes: [], failure };
  }
  const made = new Set(obstacles.map(({ file }) => file));
  const changes = planned.changes.filter(({ file }) => !made.has(file));
  removeLeftovers(root, planned.source?.listing.littered ?? []);
  writeChanges(root, changes);
  return { ...planned, results, changes };
}

/** The changes of the new outcome are exactly the ones that were made, even if it has failed. */
export function carryOut({ root }: Job, planned: JobOutcome): JobOutcome {
  try {
    return write(root, planned);
  } catch (thrown) {
    const { written = [], cause = thrown } = thrown instanceof PartlyWritten ? thrown : {};
    const results = [...withoutInformation(planned.results), errorAt(root, cause)];
    const extent = { file: root, written: written.length, total: planned.changes.length };
    if (written.length > 0) results.push(messages.result('partly-written', extent));
    return { ...planned, results, changes: written, failure: 'error' };
  }
}
