/** Renders a root package as kpt does: each pipeline over all that is below it, by default subpackages first. */
import { groupBy, once, type Resource } from '../../krm';
import { inputFilterOf } from '../../kube/kptfile-step';
import { type Checkout, listFolder, type Tree, Workspace } from '../../repo';
import type { Consent } from '../foreign/consent';
import { itemsAfter, type Job, JobFailed } from '../job';
import { Runner, type StepRun } from '../runner';
import type { Step } from '../step';
import type { Catalog } from './catalog';
import { settleWithSkipped, type SkippedMutator } from './later-steps';
import { lostStepWarnings } from './lost-step';
import { wouldChangeNamespaces } from './namespace-steps';
import { Pipeline, type PipelineEntry } from './pipeline';
import { changedSinceSkipped, skippedNote } from './skipped';

/** Counts on the root Kptfile only. */
const PARENTS_FIRST = 'kpt.dev/bfs-rendering';

interface RenderOptions {
  readonly catalog: Catalog;
  readonly consent?: Consent;
  /** Subpackages do not wait for each other's programs. Watchers are then told of their steps in no fixed order. */
  readonly sideBySide?: boolean;
  /** The files before the change that is being judged, to warn of skipped steps that it touches. */
  readonly beforeChange?: (() => Tree | undefined) | undefined;
  /** Fail on a step that would be skipped. */
  readonly strict?: boolean;
  /** Is told of each step as it starts, as in "set-managed-by in shop". */
  readonly onStep?: (description: string) => void;
  /** Go on after a step that fails, as if it were not there. For a render whose result is never written. */
  readonly survivesFailure?: boolean;
}

interface Rendered {
  readonly items: readonly Resource[];
  /** The first mutator, of those that these items have come past, that was not run and would change namespaces. */
  readonly skippedMutator: string | undefined;
}

class Renderer {
  private readonly children: ReadonlyMap<string, string[]>;
  private readonly ownItems: ReadonlyMap<string, Resource[]>;

  constructor(
    private readonly workspace: Workspace,
    private readonly options: RenderOptions,
  ) {
    this.children = groupBy(workspace.subpackages, (folder) => workspace.packageOf(folder));
    this.ownItems = groupBy(workspace.items, (item) => item.location.package);
  }

  async render(runner: Runner<Workspace>): Promise<readonly Resource[]> {
    const root = new Pipeline(this.workspace, this.options.catalog);
    runner.report(lostStepWarnings(this.workspace, root, this.options.catalog));
    if (root.kptfile.annotation(PARENTS_FIRST)?.toLowerCase() !== 'true')
      return (await this.childrenFirst(runner, root)).items;
    const items = await this.parentsFirst(runner, root, { items: this.workspace.items, skippedMutator: undefined });
    this.locateFrom('.', items);
    return items;
  }

  /** Renders each subpackage with a runner of its own, and takes over the results as if one had run after the other. */
  private async eachSubpackage<T>(
    runner: Runner<Workspace>,
    { folder }: Pipeline,
    render: (runner: Runner<Workspace>, child: Pipeline) => Promise<T>,
  ): Promise<T[]> {
    const { workspace, options } = this;
    const children = (this.children.get(folder) ?? []).map((child) => new Pipeline(workspace, options.catalog, child));
    const parts = children.map((child) => {
      const own = new Runner(workspace, runner);
      return { own, rendered: once(() => render(own, child)) };
    });
    if (options.sideBySide) await Promise.allSettled(parts.map(({ rendered }) => rendered()));
    const all: T[] = [];
    for (const { own, rendered } of parts) {
      try {
        all.push(await rendered());
      } finally {
        for (const result of own.results) runner.results.push(result);
      }
    }
    return all;
  }

  private async childrenFirst(
    runner: Runner<Workspace>,
    pipeline: Pipeline,
    ofParents: readonly SkippedMutator[] = [],
  ): Promise<Rendered> {
    const later = [...this.skippedMutatorsOf(pipeline), ...ofParents];
    const below = await this.eachSubpackage(runner, pipeline, (own, child) => this.childrenFirst(own, child, later));
    const items = [...below.flatMap((each) => each.items), ...(this.ownItems.get(pipeline.folder) ?? [])];
    const skippedMutator = below.find((each) => each.skippedMutator !== undefined)?.skippedMutator;
    return this.runPipeline(runner, pipeline, { items, skippedMutator }, ofParents);
  }

  /** kpt goes level by level. Branch by branch gives the same files, since no two branches share an object. */
  private async parentsFirst(runner: Runner<Workspace>, pipeline: Pipeline, input: Rendered): Promise<Resource[]> {
    const { items, skippedMutator } = await this.runPipeline(runner, pipeline, input);
    const byBranch = groupBy(items, (item) => this.branchOf(this.workspace.pathOf(item), pipeline.folder));
    const below = await this.eachSubpackage(runner, pipeline, (own, child) =>
      this.parentsFirst(own, child, { items: byBranch.get(child.folder) ?? [], skippedMutator }),
    );
    return [...below.flat(), ...(byBranch.get(pipeline.folder) ?? [])];
  }

  /** The direct subpackage of `folder` that holds the path at any depth, or else `folder` itself. */
  private branchOf(path: string, folder: string): string {
    const holder = this.workspace.packageOf(path);
    if (holder !== folder && holder !== '.') return this.branchOf(holder, folder);
    return this.workspace.subpackages.has(path) ? path : folder;
  }

  private skippedMutatorsOf(pipeline: Pipeline): SkippedMutator[] {
    const skipped = pipeline.mutators.filter((entry) => !pipeline.stepToRun(entry, this.options.consent ?? {}));
    return skipped.map((entry) => ({ pipeline, entry }));
  }

  /** @param ofParents Those that would run on these items after this pipeline. */
  private async runPipeline(
    runner: Runner<Workspace>,
    pipeline: Pipeline,
    input: Rendered,
    ofParents: readonly SkippedMutator[] = [],
  ): Promise<Rendered> {
    let { items, skippedMutator } = input;
    const { entries, mutators } = pipeline;
    const steps = entries.map((entry) => pipeline.stepToRun(entry, this.options.consent ?? {}));
    const skipped = entries.filter((_, position) => !steps[position]);
    runner.report(pipeline.orderWarnings);
    this.noteSkipped(runner, pipeline, skipped);
    if (this.children.size > 0) this.locateFrom(pipeline.folder, items);
    for (const [position, entry] of entries.entries()) {
      const step = steps[position];
      if (!step) {
        const couldBeFirst = skippedMutator === undefined && !entry.isValidator;
        if (couldBeFirst && wouldChangeNamespaces(pipeline, entry, items)) skippedMutator = entry.label;
        continue;
      }
      const run = await this.runStep(runner, pipeline, entry, step, { items, skippedMutator });
      items = this.options.survivesFailure ? run.items : itemsAfter(run);
      // Our other steps belong after all of these, and the order has a warning of its own.
      if (step.stage !== 'foreign') continue;
      const stillToCome = mutators.slice(position + 1).filter((each) => skipped.includes(each));
      const later = [...stillToCome.map((each) => ({ pipeline, entry: each })), ...ofParents];
      runner.report(settleWithSkipped(run, later, pipeline.placeOf(entry.field)));
    }
    return { items, skippedMutator };
  }

  private noteSkipped(runner: Runner<Workspace>, pipeline: Pipeline, skipped: readonly PipelineEntry[]): void {
    if (skipped.length === 0) return;
    const { strict = false, beforeChange } = this.options;
    runner.report(skippedNote(pipeline, skipped, strict));
    if (strict) throw new JobFailed();
    const before = beforeChange?.();
    if (before) runner.report(changedSinceSkipped(pipeline, skipped, before, this.workspace.tree));
  }

  /** To its functions, the package whose pipeline is running is the root. */
  private locateFrom(folder: string, items: readonly Resource[]): void {
    const { workspace } = this;
    const fromFolder = (path: string): string => (folder === '.' ? path : path.slice(folder.length + 1) || '.');
    for (const item of items) {
      const path = workspace.pathOf(item);
      item.relocate(() => ({ path: fromFolder(path), package: fromFolder(workspace.packageOf(path)) }));
    }
  }

  private async runStep(
    runner: Runner<Workspace>,
    pipeline: Pipeline,
    entry: PipelineEntry,
    step: Step,
    input: Rendered,
  ): Promise<StepRun> {
    const { folder, kptfile } = pipeline;
    this.options.onStep?.(`${step.name} in ${folder === '.' ? kptfile.name : folder}`);
    const inputFilter = inputFilterOf(entry.node);
    const partial = inputFilter && 'Remove the selectors and exclude from this step.';
    const call = {
      step,
      config: pipeline.configOf(entry),
      folder,
      place: pipeline.placeOf(entry.field),
      inputFilter,
      isValidator: entry.isValidator,
      caller: { partial, skippedMutator: input.skippedMutator },
    };
    return runner.run(call, input.items);
  }
}

/** The job of rendering the root package in the folder `root`. */
export function renderJob(checkout: Checkout, root: string, options: RenderOptions): Job {
  return {
    root,
    open: () => new Workspace(checkout, listFolder(checkout.tree, root, { ignoredSubpackages: true })),
    run: (runner) => new Renderer(runner.source, options).render(runner),
  };
}
