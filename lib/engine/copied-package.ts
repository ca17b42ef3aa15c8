/**
 * A copied folder has its original's inventory, and applying one would prune the other's objects. If the copy keeps its
 * name too, only git can tell that it is new.
 */
import { rootInventories } from '../kube/inventory/inventory';
import { messages, shortPath } from '../repo';
import type { Job } from './job';

/**
 * The same jobs, which now fail on an uncommitted inventory that another package has too.
 * @param isAdded Whether git tracks a file that the last commit may lack.
 */
export function refusingCopies(jobs: readonly Job[], isAdded: (file: string) => boolean): Job[] {
  return jobs.map((job) => ({
    ...job,
    async run(runner) {
      const items = await job.run(runner);
      const workspace = runner.source;
      const { checkout, root, tree } = workspace;
      const [inventory] = rootInventories(items);
      const [file] = inventory ? workspace.editableFilesOf([inventory]) : [];
      // Finding a rival means searching the repository, which a committed package is spared.
      if (!inventory || !file || !(tree.tracking?.isUntracked(file) || isAdded(file))) return items;

      const rival = checkout.inventoriesAround(root).rivalOf(root, items);
      const wasOnlyMoved = (): boolean => (checkout.lastCommitted(inventory, file) ?? []).length > 0;
      if (rival === undefined || wasOnlyMoved()) return items;
      throw messages.failure('inventory-of-copy', { ...workspace.placeOf(inventory), other: shortPath(rival) });
    },
  }));
}
