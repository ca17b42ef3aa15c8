/** One run of one function in a workspace, for `render` and `eval` alike. */
import type { Resource, Result } from '../krm';
import type { Outcome } from '../krm/function';
import type { Caller, KubeFunction } from './function';
import { LIVE_INVENTORY_MESSAGES } from '../kube/inventory/inventory';
import { isInFolder } from '../repo/layout/files';
import type { Node } from '../yaml';
import { Exit } from '../../cli/exit';
import { isInside, shortPath } from '../repo/tree/paths';
import type { FilePlace } from '../../cli/output/finding';
import { JobFailed } from './job';
import { messages } from './messages';
import { describeUnparsed } from '../repo/read/contents';
import type { Workspace } from '../repo/workspace';

interface Call {
  readonly fn: KubeFunction;
  readonly config: Node | undefined;
  readonly items: readonly Resource[];
  /** The package that it runs in, from the workspace's root. */
  readonly folder: string;
  /** Where to put results that are about nothing in particular. */
  readonly place: FilePlace;
  readonly caller: Caller;
}

/** To a function that needs the whole package, a file that does not parse would look like objects that have gone. */
function requireEveryFile(workspace: Workspace, { fn, folder }: Call): void {
  const { name } = fn.settings;
  const unparsed = workspace.reading.unparsed.filter(({ path }) => isInFolder(path, folder));
  const errors = unparsed.map(({ fault: { file, line, column }, role }) =>
    messages.result('unparsed-in-package', { file, line, column, name, role: describeUnparsed(role) }),
  );
  workspace.report(errors, { function: name });
  if (errors.length > 0) throw new JobFailed(Exit.Error);
}

function firstBlindSpot(workspace: Workspace, folder: string): string | undefined {
  const first = workspace.reading.blindSpots.find((file) => isInside(file, workspace.absolute(folder)));
  return first && shortPath(first);
}

/** An inventory that this run has created is on no cluster yet. A function cannot tell, since it sees one step. */
function isNeedlessHint(workspace: Workspace, { code, resource }: Result): boolean {
  return code in LIVE_INVENTORY_MESSAGES && resource !== undefined && !workspace.items.includes(resource);
}

/** Reports the results. What a failure means is the caller's to say. */
export function call(workspace: Workspace, details: Call): Outcome {
  const { fn, config, items, folder, place, caller } = details;
  if (fn.needsWholePackage && caller.partial === undefined) requireEveryFile(workspace, details);
  const outcome = fn.run(items, config, {
    layout: workspace.layout,
    showsFromCurrentFolder: true,
    holds: workspace.holdsBelow(folder),
    // Only a function that needs the whole package draws conclusions from what is missing.
    blindSpot: fn.needsWholePackage ? firstBlindSpot(workspace, folder) : undefined,
    ...caller,
  });
  if (outcome.items !== items) workspace.adopt(outcome.items, folder);
  const results = outcome.results.filter((result) => !isNeedlessHint(workspace, result));
  workspace.report(results, { function: fn.settings.name, ...place }, folder);
  return outcome;
}
