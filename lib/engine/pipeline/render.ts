/** Renders a root package as kpt does: each pipeline over all that is below it, by default subpackages first. */
import { count, groupBy, type Resource } from '../../krm';
import { inputFilterOf } from '../../kube/kptfile-step';
import { type Checkout, listFolder, Workspace } from '../../repo';
import { itemsAfter, type Job, JobFailed } from '../job';
import type { Runner } from '../runner';
import type { Step } from '../step';
import type { Catalog } from './catalog';
import { messages } from './messages';
import { Pipeline, type PipelineEntry } from './pipeline';

/** Counts on the root Kptfile only. */
const PARENTS_FIRST = 'kpt.dev/bfs-rendering';

interface RenderOptions {
  readonly catalog: Catalog;
  /** Fail on a step that would be skipped. */
  readonly strict?: boolean;
  /** Is told of each step as it starts, as in "set-managed-by in shop". */
  readonly onStep?: (description: string) => void;
  /** Go on after a step that fails, as if it were not there. For a render whose result is never written. */
  readonly survivesFailure?: boolean;
}

interface Rendered {
  readonly items: readonly Resource[];
  /** The first mutator, of those that these items have come past, that was not run. */
  readonly skippedMutator: string | undefined;
}

class Renderer {
  private readonly children: ReadonlyMap<string, string[]>;
  private readonly ownItems: ReadonlyMap<string, Resource[]>;
  private readonly workspace: Workspace;

  constructor(
    private readonly runner: Runner<Workspace>,
    private readonly options: RenderOptions,
  ) {
    const workspace = runner.source;
    this.workspace = workspace;
    this.children = groupBy(workspace.subpackages, (folder) => workspace.packageOf(folder));
    this.ownItems = groupBy(workspace.items, (item) => item.location.package);
  }

  async render(): Promise<readonly Resource[]> {
    const root = new Pipeline(this.workspace, this.options.catalog);
    if (root.kptfile.annotation(PARENTS_FIRST)?.toLowerCase() !== 'true') return (await this.childrenFirst(root)).items;
    const items = await this.parentsFirst(root, { items: this.workspace.items, skippedMutator: undefined });
    this.locateFrom('.', items);
    return items;
  }

  private subpackagesOf({ folder }: Pipeline): Pipeline[] {
    return (this.children.get(folder) ?? []).map((child) => new Pipeline(this.workspace, this.options.catalog, child));
  }

  private async childrenFirst(pipeline: Pipeline): Promise<Rendered> {
    const below: Rendered[] = [];
    for (const child of this.subpackagesOf(pipeline)) below.push(await this.childrenFirst(child));
    return this.runPipeline(pipeline, {
      items: [...below.flatMap((each) => each.items), ...(this.ownItems.get(pipeline.folder) ?? [])],
      skippedMutator: below.find((each) => each.skippedMutator !== undefined)?.skippedMutator,
    });
  }

  /** kpt goes level by level. Branch by branch gives the same files, since no two branches share an object. */
  private async parentsFirst(pipeline: Pipeline, input: Rendered): Promise<Resource[]> {
    const { items, skippedMutator } = await this.runPipeline(pipeline, input);
    const byBranch = groupBy(items, (item) => this.branchOf(this.workspace.pathOf(item), pipeline.folder));
    const below: Resource[][] = [];
    for (const child of this.subpackagesOf(pipeline)) {
      below.push(await this.parentsFirst(child, { items: byBranch.get(child.folder) ?? [], skippedMutator }));
    }
    return [...below.flat(), ...(byBranch.get(pipeline.folder) ?? [])];
  }

  /** The direct subpackage of `folder` that holds the path at any depth, or else `folder` itself. */
  private branchOf(path: string, folder: string): string {
    const holder = this.workspace.packageOf(path);
    if (holder !== folder && holder !== '.') return this.branchOf(holder, folder);
    return this.workspace.subpackages.has(path) ? path : folder;
  }

  private async runPipeline(pipeline: Pipeline, input: Rendered): Promise<Rendered> {
    let { items, skippedMutator } = input;
    this.runner.report(pipeline.orderWarnings);
    this.noteSkippedSteps(pipeline);
    if (this.children.size > 0) this.locateFrom(pipeline.folder, items);
    for (const entry of pipeline.entries) {
      if (entry.step) items = await this.runStep(pipeline, entry, entry.step, { items, skippedMutator });
      else if (!entry.isValidator) skippedMutator ??= entry.label;
    }
    return { items, skippedMutator };
  }

  private noteSkippedSteps({ entries, kptfile }: Pipeline): void {
    const foreign = entries.filter(({ step }) => !step);
    const [first] = foreign;
    if (!first) return;
    const names = [...new Set(foreign.map(({ label }) => label))].join(', ');
    const details = { resource: kptfile, field: first.field, steps: count(foreign.length, 'step'), names };
    this.runner.report([messages.result(this.options.strict ? 'foreign-steps-strict' : 'foreign-steps', details)]);
    if (this.options.strict) throw new JobFailed();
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
    pipeline: Pipeline,
    entry: PipelineEntry,
    step: Step,
    input: Rendered,
  ): Promise<readonly Resource[]> {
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
    const run = await this.runner.run(call, input.items);
    return this.options.survivesFailure ? run.items : itemsAfter(run);
  }
}

/** The job of rendering the root package in the folder `root`. */
export function renderJob(checkout: Checkout, root: string, options: RenderOptions): Job {
  return {
    root,
    open: () => new Workspace(checkout, listFolder(checkout.tree, root, { ignoredSubpackages: true })),
    run: (runner) => new Renderer(runner, options).render(),
  };
}
