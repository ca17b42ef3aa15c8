/** Sets the folders up in memory first, to learn which of the usual steps do not suit them. */
import { isDeepStrictEqual } from 'node:util';
import { workOut } from '../../lib/engine';
import { memoized } from '../../lib/krm';
import { Checkout, type GivenPath, isInside, slashed, type Tree } from '../../lib/repo';
import type { ChosenStep } from './choice';
import type { Forecast } from './forecast';
import { OBJECTIONS } from './messages';
import type { Objector } from './omissions';
import { Setup, type SetUpFolders } from './setup';

/** Leaves the inventory out where a syncer does without one, and with it the step that would only annotate it. */
function objectorForSyncers(tree: Tree, folders: readonly GivenPath[]): Objector {
  const checkout = new Checkout(tree, folders);
  const syncerOf = memoized((root: string): string | undefined => {
    const appliers = checkout.kustomizationsAround({ root, files: [] }).syncersReaching(slashed(root));
    return appliers.find(({ needsNoInventory }) => needsNoInventory)?.name;
  });
  return ({ stage }, { folder, hasInventoryStep }) => {
    const isForInventory = stage === 'inventory' || (stage === 'status' && !hasInventoryStep);
    const syncer = isForInventory ? syncerOf(folder) : undefined;
    return syncer && OBJECTIONS.otherApplier(syncer);
  };
}

type Forecaster = (folders: SetUpFolders) => Promise<Forecast>;

export class Trial {
  private constructor(
    private readonly forSyncers: Objector,
    private readonly forecast: Forecaster,
    private readonly tried: SetUpFolders,
    private readonly outcome: Forecast,
  ) {}

  /** Parents have to come before their subpackages. */
  static async of(
    tree: Tree,
    folders: readonly GivenPath[],
    chosen: readonly ChosenStep[],
    forecast: Forecaster,
  ): Promise<Trial> {
    const forSyncers = objectorForSyncers(tree, folders);
    const setup = new Setup(tree, chosen, forSyncers);
    for (const job of folders.map(({ path }) => setup.job(path))) setup.note(job, await workOut(job));
    return new Trial(forSyncers, forecast, setup.done, await forecast(setup.done));
  }

  /** A step runs on its subpackages too, and a package that could not be rendered tells nothing of its parts. */
  readonly objectionTo: Objector = (fn, candidate) => {
    const { folder } = candidate;
    const disturbance = this.outcome.disturbances.find(
      ({ stage, path }) => stage === fn.stage && (isInside(path, folder) || isInside(folder, path)),
    );
    return this.forSyncers(fn, candidate) ?? disturbance?.reason;
  };

  readonly mayBeRunning = (folder: string): boolean => this.outcome.running.includes(folder);

  /** Renders again only if the Kptfiles are not the ones that were tried. */
  async forecastFor(done: SetUpFolders): Promise<Forecast> {
    return isDeepStrictEqual(done, this.tried) ? this.outcome : this.forecast(done);
  }
}
