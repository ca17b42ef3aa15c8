/** Says what the next render would do: renders in memory, on a tree that holds the new Kptfiles, and plans the result. */
import { join } from 'node:path';
import { settings as optInSettings } from '../../generated/opt-in-reconciler';
import { type Consent, renderJob, workOut } from '../../lib/engine';
import { isError, readConfig, type Resource, type Result } from '../../lib/krm';
import {
  Checkout,
  enclosingPackages,
  LayeredTree,
  type ParsedFiles,
  type Substitute,
  type Tree,
  Workspace,
} from '../../lib/repo';
import { CATALOG } from '../catalog';
import { makePlan } from '../plan/compare/plan';
import { versionIn } from '../plan/versions';
import { type Disturbance, disturbancesInPlan, disturbancesOfStep, untried } from './disturbances';
import { foldersWhereKptWouldStrip } from './holds';
import { Overrides } from './overrides';
import type { SetUpFolders } from './setup';
import { forecastStep, type StepForecast, stepLines } from './step-lines';
import { kptfileWarnings, noForecast, planWarning, renderWarnings, twinWarning } from './warnings';

/** The view with the Kptfiles as they were or as they will be, whether or not they have been written. */
function treeWith(view: Tree, folders: SetUpFolders, side: 'before' | 'after'): Tree {
  const substitutes = new Map<string, Substitute | undefined>();
  for (const change of folders.values()) {
    if (!change) continue;
    const text = change[side];
    substitutes.set(change.file, text === undefined ? undefined : { kind: 'file', bytes: () => Buffer.from(text) });
  }
  return new LayeredTree(view, substitutes);
}

/** What a plan would warn of, between the package's files and the `items` that the render has made of them. */
function risksOf(rendered: Workspace, items: readonly Resource[], steps: readonly StepForecast[]): readonly Result[] {
  const before = versionIn(new Workspace(rendered.checkout, rendered.listing));
  // A plan goes by the root's pipeline, while the step that knows Config Connector's release may be a subpackage's.
  const optIn = steps.findLast(({ call }) => call.step.name === optInSettings.name);
  const settings = { ...before.settings, routing: optIn && readConfig(optIn.call.config, optInSettings).config };
  const after = { ...versionIn(rendered), items, settings };
  return makePlan([{ before: { ...before, settings }, after }]).risks;
}

interface PackageForecast {
  readonly steps: readonly StepForecast[];
  readonly warnings: readonly Result[];
  readonly disturbances: readonly Disturbance[];
  /** The folders whose Kptfile has to say that their objects may be running, or kpt would strip what `truce` holds. */
  readonly running: readonly string[];
}

export interface Forecast extends Omit<PackageForecast, 'steps'> {
  readonly lines: readonly Result[];
}

async function renderAndPlan(
  checkout: Checkout,
  root: string,
  oldTree: Tree,
  consent: Consent,
): Promise<PackageForecast> {
  const job = renderJob(checkout, root, { catalog: CATALOG, consent, survivesFailure: true });
  const steps: StepForecast[] = [];
  const disturbances: Disturbance[] = [];
  let afterRender: Result[] | undefined;
  const { source, results } = await workOut({
    ...job,
    async run(runner) {
      const overrides = new Overrides(runner.source);
      runner.watchers.push((run) => {
        if (run.call.isValidator) return;
        steps.push(forecastStep(run));
        overrides.add(run);
        disturbances.push(...disturbancesOfStep(runner.source, run));
      });
      const items = await job.run(runner);
      const twin = checkout.inventoriesAround(root).tryToClaim(root, items);
      const risks = risksOf(runner.source, items, steps);
      disturbances.push(...disturbancesInPlan(root, risks));
      afterRender = [...(twin ? [twinWarning(root, twin)] : []), ...overrides.warnings, ...risks.map(planWarning)];
      return items;
    },
  });

  const ofKptfiles = source ? kptfileWarnings(oldTree, source) : [];
  const calls = steps.map(({ call }) => call);
  const running = source ? foldersWhereKptWouldStrip(source, calls, results) : [];
  if (!afterRender) {
    const stop = results.findLast(isError);
    return {
      steps: [],
      warnings: [...ofKptfiles, ...(stop ? [noForecast(root, stop)] : [])],
      disturbances: untried(root),
      running,
    };
  }
  // The twin has its warning already, and so has a field that is stripped and not held.
  const stripped = new Set(
    afterRender.flatMap(({ code, resource }) => (code === 'owned-field-stripped' ? resource : [])),
  );
  const isNew = ({ code, resource }: Result): boolean =>
    code !== 'twin-inventory' && !(code === 'hand-over-first' && stripped.has(resource));
  const ofRender = results.filter(isNew).flatMap((each) => renderWarnings(root, each));
  return { steps, warnings: [...ofKptfiles, ...ofRender, ...afterRender], disturbances, running };
}

/** A line for each step of the folders' pipelines, and the warnings for the root packages that they are part of. */
export async function forecast(
  view: Tree,
  folders: SetUpFolders,
  { perPackage, consent }: { readonly perPackage: boolean; readonly consent: Consent },
  onPackage: (root: string, position: number, total: number) => void,
): Promise<Forecast> {
  const oldTree = treeWith(view, folders, 'before');
  const tree = treeWith(view, folders, 'after');
  const roots = new Set([...folders.keys()].map((folder) => enclosingPackages(tree, folder).at(-1) ?? folder));
  const given = [...roots].map((path) => ({ path, isFolder: true }));
  // Each package is read twice: to be rendered, and to be compared with.
  const parsed: ParsedFiles = new Map();
  const checkout = new Checkout(tree, given, parsed);

  const forecasts: PackageForecast[] = [];
  for (const [position, root] of [...roots].entries()) {
    onPackage(root, position, roots.size);
    const { steps, ...rest } = await renderAndPlan(checkout, root, oldTree, consent);
    parsed.clear();
    forecasts.push({ steps: steps.filter(({ call }) => folders.has(join(root, call.folder ?? '.'))), ...rest });
  }
  const steps = forecasts.flatMap((each) => each.steps);
  return {
    lines: stepLines(steps, { perPackage, isRepeat: ![...folders.values()].some(Boolean) }),
    warnings: forecasts.flatMap(({ warnings }) => warnings),
    disturbances: forecasts.flatMap(({ disturbances }) => disturbances),
    running: forecasts.flatMap(({ running }) => running),
  };
}
