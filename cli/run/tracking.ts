/**
 * A file that a hook has created stays untracked, and on the next attempt needs no change. Without this check, that
 * commit would pass and leave the file out.
 */
import generateInventory from '../../functions/generate-inventory';
import { isOurs as isPropagated } from '../../functions/propagate-objects/hnc';
import { type KrmFunction, once, type Resource } from '../../lib/krm';
import { holdsInventory } from '../../lib/kube/inventory/inventory';
import { messages } from '../files/messages';
import { untrackedFiles } from '../files/untracked';
import type { Job } from './job';
import { Pipeline } from './pipeline';
import type { Workspace } from './workspace';

/** Whether generate-inventory looks after the inventory of the package in `folder`. Otherwise that is the user's own. */
type KeepsInventory = (workspace: Workspace, folder: string) => boolean;

const inPipeline: KeepsInventory = (workspace, folder) =>
  new Pipeline(workspace, folder).mutators.some(({ fn }) => fn === generateInventory);

/** The files that were there before the run, and still hold an inventory or a copy after it. */
function maintainedFiles(workspace: Workspace, items: readonly Resource[], keepsInventory: KeepsInventory): string[] {
  const isMaintained = (item: Resource): boolean =>
    holdsInventory(item) ? keepsInventory(workspace, workspace.packageOf(workspace.pathOf(item))) : isPropagated(item);
  const paths = new Set(
    items
      .filter((item) => isMaintained(item) && !workspace.layout.isHidden(item))
      .map((item) => workspace.pathOf(item)),
  );
  return [...paths].filter((path) => workspace.reading.manifests.has(path)).map((path) => workspace.absolute(path));
}

/** The jobs, which now also report those files. `evaluated` are the functions that they run in place of pipelines. */
export function reportingUntracked(jobs: readonly Job[], evaluated?: readonly KrmFunction[]): Job[] {
  const untracked = once(() => untrackedFiles(jobs.map(({ root }) => root)));
  const keepsInventory: KeepsInventory = evaluated
    ? (_, folder) => evaluated.includes(generateInventory) && folder === '.'
    : inPipeline;
  return jobs.map((job) => ({
    ...job,
    run(workspace) {
      const items = job.run(workspace);
      const forgotten = maintainedFiles(workspace, items, keepsInventory).filter((file) => untracked().has(file));
      workspace.report(forgotten.map((file) => messages.result('untracked-file', { file })));
      return items;
    },
  }));
}
