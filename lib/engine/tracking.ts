/**
 * A file that a hook has created stays untracked, and on the next attempt needs no change. Without this check, that
 * commit would pass and leave the file out.
 */
import { once, type Resource } from '../krm';
import { INHERITED_FROM } from '../kube/keys';
import { messages, untrackedFiles } from '../repo';
import type { Job } from './job';

/** Its label says that it is not the user's, whichever steps run. */
function isPropagatedCopy(item: Resource): boolean {
  return item.label(INHERITED_FROM) !== undefined && item.isDeployable;
}

/** The same jobs, which now also report each file that git does not track and that holds what a step maintains. */
export function reportingUntracked(jobs: readonly Job[]): Job[] {
  const untracked = once(() => untrackedFiles(jobs.map(({ root }) => root)));
  return jobs.map((job) => ({
    ...job,
    run(runner) {
      const workspace = runner.source;
      const maintained = new Set<Resource>();
      runner.watchers.push(({ call: { step, isValidator }, items }) => {
        if (step.maintains && !isValidator) for (const item of items.filter(step.maintains)) maintained.add(item);
      });
      const items = job.run(runner);

      const kept = items.filter((item) => maintained.has(item) || isPropagatedCopy(item));
      const forgotten = workspace.editableFilesOf(kept).filter((file) => untracked().has(file));
      runner.report(forgotten.map((file) => messages.result('untracked-file', { file })));
      return items;
    },
  }));
}
