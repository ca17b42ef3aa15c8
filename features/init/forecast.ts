/** Says what the next render would do, by running it in memory on a tree that holds the new Kptfiles. */
import { join } from 'node:path';
import { settings as optInSettings } from '../../generated/opt-in-reconciler';
import { isError, type Resource, type Result } from '../../lib/krm';
import { makePlan } from '../plan/compare/plan';
import { enclosingPackages } from '../../lib/repo/packages/discover';
import { KPTFILE } from '../../lib/repo/packages/kptfile';
import { disk } from '../../lib/repo/tree/disk';
import { LayeredTree, type Substitute } from '../../lib/repo/tree/layered-tree';
import type { ParsedFiles } from '../../lib/repo/read/read';
import type { Tree } from '../../lib/repo/tree/tree';
import { type Finding, toFinding } from '../../cli/output/finding';
import { showFolderProgress } from '../../cli/output/terminal';
import { workOut } from '../../lib/engine/job';
import { versionIn } from '../plan/versions';
import { renderJob } from '../../lib/engine/renderer';
import { settingsOfStep } from '../../lib/engine/step-settings';
import { Checkout } from '../../lib/repo/checkout';
import { Workspace } from '../../lib/repo/workspace';
import { allowExecWarnings } from './allow-exec';
import { overriddenSteps } from './overrides';
import type { SetUpFolders } from './setup';
import { StepLines } from './step-lines';
import { recordInto, type StepRun } from './step-runs';
import { enclosedInventories, noForecast, planWarning, renderWarnings, revealedPaths, twinWarning } from './warnings';

/** The disk with the Kptfiles as they were or as they will be, whether or not they have been written. */
function treeWith(folders: SetUpFolders, side: 'before' | 'after'): Tree {
  const substitutes = new Map<string, Substitute | undefined>();
  for (const change of folders.values()) {
    if (!change) continue;
    const text = change[side];
    substitutes.set(change.file, text === undefined ? undefined : { kind: 'file', bytes: () => Buffer.from(text) });
  }
  return new LayeredTree(disk, substitutes);
}

/** What a plan would warn of, between the package's files and the `items` that the render has made of them. */
function risksOf(
  checkout: Checkout,
  rendered: Workspace,
  items: readonly Resource[],
  runs: readonly StepRun[],
): readonly Result[] {
  const before = versionIn(new Workspace(checkout, rendered.listing));
  // A plan goes by the root's pipeline, while the step that knows Config Connector's release may be a subpackage's.
  const optIn = runs.findLast(({ fn }) => fn.settings === optInSettings);
  const settings = { ...before.settings, routing: optIn && settingsOfStep(optIn.pipeline, optInSettings).config };
  const after = { ...versionIn(rendered), items, settings };
  return makePlan([{ before: { ...before, settings }, after }]).risks;
}

interface Forecast {
  readonly runs: readonly StepRun[];
  readonly warnings: readonly Finding[];
}

function forecastOf(checkout: Checkout, root: string, isNewPackage: boolean): Forecast {
  const runs: StepRun[] = [];
  const job = renderJob(checkout, root, { watch: recordInto(runs), survivesFailure: true });
  let warnings: Finding[] | undefined;
  const { findings } = workOut({
    ...job,
    run(workspace) {
      const items = job.run(workspace);
      const twin = checkout.inventoriesAround(root).tryToClaim(root, items);
      warnings = [
        ...(twin ? [twinWarning(root, twin)] : []),
        ...(isNewPackage ? enclosedInventories(workspace) : []),
        ...overriddenSteps(runs, workspace).map((result) => toFinding(result)),
        ...risksOf(checkout, workspace, items, runs).map(planWarning),
      ];
      return items;
    },
  });
  if (!warnings) {
    const stop = findings.findLast(isError);
    return { runs: [], warnings: stop ? [noForecast(root, stop)] : [] };
  }
  // The twin has its warning already.
  const untold = findings.filter(({ code }) => code !== 'twin-inventory');
  return { runs, warnings: [...untold.flatMap((finding) => renderWarnings(root, finding)), ...warnings] };
}

/** A line for each step of the folders' pipelines, and the warnings for the root packages that they are part of. */
export function forecast(
  folders: SetUpFolders,
  { perPackage }: { readonly perPackage: boolean },
): { lines: Finding[]; warnings: Finding[] } {
  const tree = treeWith(folders, 'after');
  const roots = new Set([...folders.keys()].map((folder) => enclosingPackages(tree, folder).at(-1) ?? folder));
  const given = [...roots].map((path) => ({ path, isFolder: true }));
  // Each package is read twice: to be rendered, and to be compared with.
  const parsed: ParsedFiles = new Map();
  const checkout = new Checkout(tree, given, parsed);
  const oldTree = treeWith(folders, 'before');
  const execWarningsFor = allowExecWarnings(oldTree, tree);

  const lines = new StepLines(perPackage);
  const warnings = [...roots].flatMap((root, position) => {
    showFolderProgress(root, position, roots.size);
    const isNewPackage = !oldTree.stat(join(root, KPTFILE));
    const { runs, warnings: ofRender } = forecastOf(checkout, root, isNewPackage);
    parsed.clear();
    for (const run of runs) if (folders.has(join(root, run.pipeline.folder))) lines.add(run);
    // Nobody has had kpt render a folder that was no package.
    return [...(isNewPackage ? revealedPaths(oldTree, root) : execWarningsFor(root)), ...ofRender];
  });
  return { lines: lines.findings, warnings };
}
