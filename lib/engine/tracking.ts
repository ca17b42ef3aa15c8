/**
 * A file that a hook has created stays untracked, and on the next attempt needs no change. Without this check, that
 * commit would pass and leave the file out.
 */
import { once, type Resource } from '../krm';
import type { KubeFunction } from './function';
import { messages } from '../repo/messages';
import { untrackedFiles } from '../repo/git/untracked';
import { isMaintained } from '../../features/catalog';
import type { Job } from './job';
import { Pipeline } from './pipeline';
import type { Workspace } from '../repo/workspace';

/** The functions that may edit the package in `folder`. `evaluated` ones run in the root, in place of any pipeline. */
function mutatorsIn(
  workspace: Workspace,
  folder: string,
  evaluated?: readonly KubeFunction[],
): readonly KubeFunction[] {
  if (evaluated) return folder === '.' ? evaluated : [];
  return new Pipeline(workspace, folder).mutators.flatMap(({ fn }) => fn ?? []);
}

/** The files that were there before the run, and still hold an object that a function looks after. */
function maintainedFiles(
  workspace: Workspace,
  items: readonly Resource[],
  evaluated?: readonly KubeFunction[],
): string[] {
  const mutatorsOf = (item: Resource): readonly KubeFunction[] =>
    mutatorsIn(workspace, workspace.packageOf(workspace.pathOf(item)), evaluated);
  const maintained = items.filter(
    (item) => isMaintained(item, () => mutatorsOf(item)) && !workspace.layout.isHidden(item),
  );
  const paths = new Set(maintained.map((item) => workspace.pathOf(item)));
  return [...paths].filter((path) => workspace.reading.manifests.has(path)).map((path) => workspace.absolute(path));
}

/** The same jobs, which now also report each of those files that git does not track. */
export function reportingUntracked(jobs: readonly Job[], evaluated?: readonly KubeFunction[]): Job[] {
  const untracked = once(() => untrackedFiles(jobs.map(({ root }) => root)));
  return jobs.map((job) => ({
    ...job,
    run(workspace) {
      const items = job.run(workspace);
      const forgotten = maintainedFiles(workspace, items, evaluated).filter((file) => untracked().has(file));
      workspace.report(forgotten.map((file) => messages.result('untracked-file', { file })));
      return items;
    },
  }));
}
