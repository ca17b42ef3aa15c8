/** Renders a root package as kpt does: each pipeline over all that is below it, by default subpackages first. */
import { checkpoint, count, groupBy, type Resource } from '../krm';
import type { Outcome } from '../krm/function';
import type { KubeFunction } from './function';
import { Exit } from '../../cli/exit';
import { listFolder } from '../repo/packages/listing';
import { call } from './call';
import { type Job, JobFailed } from './job';
import { messages } from './pipeline/messages';
import { Pipeline } from './pipeline';
import type { Step } from './steps';
import type { Checkout } from '../repo/checkout';
import type { Workspace } from '../repo/workspace';

/** Counts on the root Kptfile only. */
const PARENTS_FIRST = 'kpt.dev/bfs-rendering';

export interface RenderOptions {
  /** Fail on a step that would be skipped. */
  readonly strict?: boolean;
  /** Is told of each step as it starts, as in "set-managed-by in shop". */
  readonly onStep?: (description: string) => void;
  /** Is shown the items before each step. What it returns is told how the step has ended. */
  readonly watch?: (pipeline: Pipeline, step: Step, input: readonly Resource[]) => (outcome: Outcome) => void;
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

  constructor(
    private readonly workspace: Workspace,
    private readonly options: RenderOptions,
  ) {
    this.children = groupBy(workspace.subpackages, (folder) => workspace.packageOf(folder));
    this.ownItems = groupBy(workspace.items, (item) => item.location.package);
  }

  render(): readonly Resource[] {
    const root = new Pipeline(this.workspace, '.');
    if (root.kptfile.annotation(PARENTS_FIRST)?.toLowerCase() !== 'true') return this.childrenFirst(root).items;
    const items = this.parentsFirst(root, { items: this.workspace.items, skippedMutator: undefined });
    this.locateFrom('.', items);
    return items;
  }

  private subpackagesOf({ folder }: Pipeline): Pipeline[] {
    return (this.children.get(folder) ?? []).map((child) => new Pipeline(this.workspace, child));
  }

  private childrenFirst(pipeline: Pipeline): Rendered {
    const below = this.subpackagesOf(pipeline).map((child) => this.childrenFirst(child));
    return this.runPipeline(pipeline, {
      items: [...below.flatMap((each) => each.items), ...(this.ownItems.get(pipeline.folder) ?? [])],
      skippedMutator: below.find((each) => each.skippedMutator !== undefined)?.skippedMutator,
    });
  }

  /** kpt goes level by level. Branch by branch gives the same files, since no two branches share an object. */
  private parentsFirst(pipeline: Pipeline, input: Rendered): Resource[] {
    const { items, skippedMutator } = this.runPipeline(pipeline, input);
    const byBranch = groupBy(items, (item) => this.branchOf(this.workspace.pathOf(item), pipeline.folder));
    const below = this.subpackagesOf(pipeline).flatMap((child) =>
      this.parentsFirst(child, { items: byBranch.get(child.folder) ?? [], skippedMutator }),
    );
    return [...below, ...(byBranch.get(pipeline.folder) ?? [])];
  }

  /** The direct subpackage of `folder` that holds the path at any depth, or else `folder` itself. */
  private branchOf(path: string, folder: string): string {
    const holder = this.workspace.packageOf(path);
    if (holder !== folder && holder !== '.') return this.branchOf(holder, folder);
    return this.workspace.subpackages.has(path) ? path : folder;
  }

  private runPipeline(pipeline: Pipeline, input: Rendered): Rendered {
    let { items, skippedMutator } = input;
    this.workspace.report(pipeline.orderWarnings);
    this.noteSkippedSteps(pipeline);
    if (this.children.size > 0) this.locateFrom(pipeline.folder, items);
    for (const step of pipeline.steps) {
      if (step.fn) items = this.runStep(pipeline, step, step.fn, { items, skippedMutator });
      else if (!step.isValidator) skippedMutator ??= step.label;
    }
    return { items, skippedMutator };
  }

  private noteSkippedSteps({ steps, kptfile }: Pipeline): void {
    const foreign = steps.filter(({ fn }) => !fn);
    const [first] = foreign;
    if (!first) return;
    const names = [...new Set(foreign.map(({ label }) => label))].join(', ');
    const details = { resource: kptfile, field: first.field, steps: count(foreign.length, 'step'), names };
    this.workspace.report([messages.result(this.options.strict ? 'foreign-steps-strict' : 'foreign-steps', details)]);
    if (this.options.strict) throw new JobFailed(Exit.Error);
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

  private runStep(
    pipeline: Pipeline,
    step: Step,
    fn: KubeFunction,
    { items, skippedMutator }: Rendered,
  ): readonly Resource[] {
    const { name } = fn.settings;
    this.options.onStep?.(`${name} in ${pipeline.folder === '.' ? pipeline.kptfile.name : pipeline.folder}`);
    const isFiltered = step.inputFilter !== undefined;
    const input = step.inputFilter ? items.filter(step.inputFilter) : items;
    const partial = isFiltered ? 'this step has selectors or exclude; remove them' : undefined;
    const undoValidatorsEdits = step.isValidator ? checkpoint(input) : undefined;
    const tellWatcher = this.options.watch?.(pipeline, step, input);

    const outcome = call(this.workspace, {
      fn,
      config: pipeline.configOf(step),
      items: input,
      folder: pipeline.folder,
      place: pipeline.placeOf(step.field),
      caller: { partial, skippedMutator },
    });
    undoValidatorsEdits?.();
    tellWatcher?.(outcome);
    const { items: output, failure } = outcome;
    if (failure && !this.options.survivesFailure) {
      const isVerdict = failure === 'validation' || (failure === 'findings' && step.isValidator);
      throw new JobFailed(isVerdict ? Exit.Findings : Exit.Error);
    }
    // Only the functions that refuse selectors add or drop items.
    return step.isValidator || isFiltered ? items : output;
  }
}

/** The job of rendering the root package in the folder `root`. */
export function renderJob(checkout: Checkout, root: string, options: RenderOptions = {}): Job {
  return {
    checkout,
    root,
    list: () => listFolder(checkout.tree, root, { ignoredSubpackages: true }),
    run: (workspace) => new Renderer(workspace, options).render(),
  };
}
