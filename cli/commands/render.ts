import { checkpoint, count, groupBy, type KrmFunction, type Resource, selectionMatcher } from '../../lib/krm';
import { enclosingPackage } from '../../lib/krm/location';
import type { Command } from '../arguments';
import { CHANGE_FLAGS, CHANGE_USAGE, Exit, runBatch } from '../batch';
import { resolveArgument, rootPackages } from '../discover';
import { Problem } from '../finding';
import { stagedFiles } from '../git';
import { Pipeline } from '../pipeline';
import type { Step } from '../steps';
import { showProgress } from '../terminal';
import { listFiles } from '../walk';
import type { Workspace } from '../workspace';

interface Rendered {
  readonly items: readonly Resource[];
  /** The first mutator, here or in a subpackage, that was not run. */
  readonly skippedMutator: string | undefined;
}

/** Renders one root package as kpt does: subpackages first, then each parent over all that is below it. */
class Renderer {
  private readonly children: ReadonlyMap<string, string[]>;
  private readonly ownItems: ReadonlyMap<string, Resource[]>;

  constructor(
    private readonly workspace: Workspace,
    private readonly strict: boolean,
  ) {
    this.children = groupBy(workspace.subpackages, (folder) => enclosingPackage(folder, workspace.subpackages));
    this.ownItems = groupBy(workspace.items, (item) => item.location.package);
  }

  render(folder: string): Rendered | Exit {
    const pipeline = new Pipeline(this.workspace, folder);
    const below: Rendered[] = [];
    for (const child of this.children.get(folder) ?? []) {
      const rendered = this.render(child);
      if (typeof rendered === 'number') return rendered;
      below.push(rendered);
    }
    let items: readonly Resource[] = [...below.flatMap((each) => each.items), ...(this.ownItems.get(folder) ?? [])];
    let skippedMutator = below.find((each) => each.skippedMutator !== undefined)?.skippedMutator;

    this.workspace.report(pipeline.orderWarnings);
    if (!this.noteSkippedSteps(pipeline)) return Exit.Error;
    if (this.children.size > 0) this.locate(items, folder);
    for (const step of pipeline.steps) {
      if (step.fn) {
        const output = this.runStep(pipeline, step, step.fn, { items, skippedMutator });
        if (typeof output === 'number') return output;
        items = output;
      } else if (!step.isValidator) skippedMutator ??= step.label;
    }
    return { items, skippedMutator };
  }

  /** Returns whether to go on. */
  private noteSkippedSteps({ steps, kptfile }: Pipeline): boolean {
    const foreign = steps.filter(({ fn }) => !fn);
    if (foreign.length === 0) return true;
    const names = [...new Set(foreign.map(({ label }) => label))].join(', ');
    const message = `skipped ${count(foreign.length, 'step')} that only kpt can run: ${names}.`;
    this.workspace.report([
      { severity: this.strict ? 'error' : 'info', message, resource: kptfile, field: foreign[0]?.field },
    ]);
    return !this.strict;
  }

  /** To its functions, the package whose pipeline is running is the root. */
  private locate(items: readonly Resource[], folder: string): void {
    const inside = (path: string): string => (folder === '.' ? path : path.slice(folder.length + 1) || '.');
    for (const item of items) {
      const path = this.workspace.pathOf(item);
      item.locate = () => ({ path: inside(path), package: inside(enclosingPackage(path, this.workspace.subpackages)) });
    }
  }

  private runStep(
    pipeline: Pipeline,
    step: Step,
    fn: KrmFunction,
    { items, skippedMutator }: Rendered,
  ): readonly Resource[] | Exit {
    const { name } = fn.settings;
    showProgress(`${name} in ${pipeline.folder === '.' ? pipeline.kptfile.name : pipeline.folder}`);
    const filtered = step.selectors.length + step.exclude.length > 0;
    const include = step.selectors.length > 0 ? step.selectors : undefined;
    const input = filtered ? items.filter(selectionMatcher({ include, exclude: step.exclude })) : items;
    const undo = step.isValidator ? checkpoint(input) : undefined;
    const partial = filtered ? 'this step has selectors or exclude; remove them' : undefined;

    const outcome = fn.run(input, pipeline.configOf(step), { partial, skippedMutator });
    if (outcome.items !== input) this.workspace.adopt(outcome.items, pipeline.folder);
    this.workspace.report(outcome.results, { function: name, ...pipeline.placeOf(step.field) });
    undo?.();
    if (outcome.failure === 'validation' || (outcome.failure === 'findings' && step.isValidator)) return Exit.Findings;
    if (outcome.failure) return Exit.Error;
    // Only the functions that refuse selectors add or drop items.
    return step.isValidator || filtered ? items : outcome.items;
  }
}

export const render: Command = {
  usage: `truce render [PATH...] [OPTIONS]

Runs the Kptfile pipelines of every root package at, below or around each path (default: .).
Steps that are not krm-truce functions are skipped.

${CHANGE_USAGE}
  --staged           Take the packages that git's index touches, besides any paths.
  --strict           Fail on a step that would be skipped.`,
  flags: [...CHANGE_FLAGS, 'staged', 'strict'],
  values: ['format'],
  run(args) {
    const staged = args.flags.has('staged');
    const given = [...args.positionals, ...args.rest];
    const paths = given.length > 0 || staged ? given : ['.'];
    const roots = rootPackages(paths.map(resolveArgument), staged ? stagedFiles() : []);
    if (roots.length === 0 && !staged) {
      throw new Problem(
        `there is no Kptfile at, below or around ${paths.join(', ')}. "truce init" creates one, and "truce eval" needs none.`,
      );
    }
    const run = (workspace: Workspace): readonly Resource[] | Exit => {
      const rendered = new Renderer(workspace, args.flags.has('strict')).render('.');
      return typeof rendered === 'number' ? rendered : rendered.items;
    };
    return runBatch(
      roots.map((root) => ({ root, list: () => listFiles(root, true), run })),
      count(roots.length, 'package'),
      args,
    );
  },
};
