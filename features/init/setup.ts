/** The jobs that edit or create the Kptfiles of the given folders, each on its own, so that one failure stops no other. */
import { type Job, type JobOutcome, Pipeline, type Runner } from '../../lib/engine';
import { ANNOTATIONS, type Resource } from '../../lib/krm';
import { MAY_BE_RUNNING } from '../../lib/kube/keys';
import {
  type Change,
  Checkout,
  type Tree,
  enclosingPackages,
  foldersUp,
  KPTFILE,
  listKptfile,
  Workspace,
} from '../../lib/repo';
import { CATALOG } from '../catalog';
import type { ChosenStep } from './choice';
import { editKptfile, isInPipeline, newKptfile } from './kptfile';
import { messages } from './messages';
import type { Objector, Omission } from './omissions';
import { updateWarnings } from './updates';

/** The folders that have been set up, each with the change to its Kptfile if it needed one. */
export type SetUpFolders = ReadonlyMap<string, Change | undefined>;

export class Setup {
  readonly done = new Map<string, Change | undefined>();
  private readonly omitted = new Map<string, Omission[]>();
  private readonly checkout: Checkout;

  constructor(
    tree: Tree,
    private readonly chosen: readonly ChosenStep[],
    private readonly objectionTo: Objector,
    private readonly mayBeRunning: (folder: string) => boolean = () => false,
  ) {
    this.checkout = new Checkout(tree, []);
  }

  /** Parents have to be run, and noted, before their subpackages. */
  job(root: string): Job {
    return {
      root,
      open: () => new Workspace(this.checkout, listKptfile(this.checkout.tree, root)),
      run: (runner) => this.setUp(runner),
    };
  }

  readonly note = ({ root }: Job, { changes, failure }: JobOutcome): void => {
    if (!failure) this.done.set(root, changes[0]);
  };

  /** The steps that were left out of the folders that are done. */
  get omissions(): Omission[] {
    return [...this.done.keys()].flatMap((folder) => this.omitted.get(folder) ?? []);
  }

  private setUp(runner: Runner<Workspace>): readonly Resource[] {
    const { source: workspace } = runner;
    const pipeline = workspace.listing.files.includes(KPTFILE) ? new Pipeline(workspace, CATALOG) : undefined;
    const steps = this.withoutUnfit(workspace.root, this.stepsFor(runner), pipeline);
    const kptfile = pipeline?.kptfile ?? newKptfile(workspace.root, steps);
    if (this.mayBeRunning(workspace.root)) kptfile.set([...ANNOTATIONS, MAY_BE_RUNNING], 'true');
    if (pipeline) {
      editKptfile(pipeline, steps);
      if (steps.some((step) => !isInPipeline(pipeline, step))) runner.report(updateWarnings(workspace, pipeline));
      return workspace.items;
    }
    workspace.adopt([kptfile], '.');
    return [kptfile];
  }

  /** Only a step that the user has neither named nor put into the pipeline can be left out. */
  private withoutUnfit(folder: string, steps: readonly ChosenStep[], pipeline: Pipeline | undefined): ChosenStep[] {
    const offered = steps.filter((step) => !step.isNamed && !(pipeline && isInPipeline(pipeline, step)));
    const hasInventoryStep = steps.some((step) => step.fn.stage === 'inventory' && !offered.includes(step));
    const omissions = offered.flatMap(({ fn }): Omission | [] => {
      const reason = this.objectionTo(fn, { folder, hasInventoryStep });
      return reason === undefined ? [] : { folder, step: fn.name, reason };
    });
    this.omitted.set(folder, omissions);
    return steps.filter(({ fn }) => !omissions.some(({ step }) => step === fn.name));
  }

  /** A subpackage gets no step that is for the root only, also where its parent is only about to become a package. */
  private stepsFor(runner: Runner<Workspace>): readonly ChosenStep[] {
    const { root, tree } = runner.source;
    const isSubpackage =
      enclosingPackages(tree, root).some((folder) => folder !== root) ||
      foldersUp(tree, root).some((folder) => this.done.has(folder));
    if (!isSubpackage) return this.chosen;
    const missed = this.chosen.filter(({ fn, isNamed }) => fn.rootOnly && isNamed);
    runner.report(missed.map(({ fn }) => messages.result('inventory-left-out', { file: KPTFILE, step: fn.name })));
    return this.chosen.filter(({ fn }) => !fn.rootOnly);
  }
}
