/**
 * A file that a hook has created stays untracked, and on the next attempt needs no change. Without this check, that
 * commit would pass and leave the file out.
 */
import type { Resource } from '../krm';
import { isPropagated } from '../kube/copies';
import { messages } from '../repo';
import type { Job } from './job';

/** The same jobs, which now also report each file that git does not track and that holds what a step maintains. */
export function reportingUntracked(jobs: readonly Job[]): Job[] {
  return jobs.map((job) => ({
    ...job,
    async run(runner) {
      const workspace = runner.source;
      const maintained = new Set<Resource>();
      runner.watchers.push(({ call: { step, isValidator }, items }) => {
        if (step.maintains && !isValidator) for (const item of items.filter(step.maintains)) maintained.add(item);
      });
      const items = await job.run(runner);

      // A copy's label says that it is not the user's, whichever steps run.
      const kept = items.filter((item) => maintained.has(item) || isPropagated(item));
      const forgotten = workspace.editableFilesOf(kept).filter((file) => workspace.tree.tracking?.isUntracked(file));
      runner.report(forgotten.map((file) => messages.result('untracked-file', { file })));
      return items;
    },
  }));
}
