/** Whether a unit is deleted from the cluster depends on what its parent does with its holder, and so on upwards. */
import { memoized } from '../../../lib/krm';
import { type Keeper, keeperOnDeletion, keeperOnUpdate } from '../compare/keeping';
import type { FoundUnit } from './found-unit';
import type { UnitPair } from './pairing';

const PARENT_DELETED = 'the unit that applies it is deleted';

class Cascade {
  private readonly pairOf: ReadonlyMap<FoundUnit | undefined, UnitPair>;

  constructor(pairs: readonly UnitPair[]) {
    this.pairOf = new Map(pairs.map((pair) => [pair.before, pair]));
  }

  /** What becomes of a unit of the old side. Its parent has a say, so this may differ from how it was paired. */
  readonly fateOf: (before: FoundUnit) => Promise<UnitPair> = memoized(async (before) => {
    const pair = this.pairOf.get(before) ?? { before };
    const { after, stays, replacedSince } = pair;
    if (!before.descent || stays || replacedSince !== undefined) return pair;
    const { holder, parent } = before.descent;
    const successor = (await this.fateOf(parent)).after;
    // Nothing is known to prune the objects of a root, so they may move about.
    if (after && (after.parent === successor || !parent.holder)) return pair;

    const keeping = (await this.keeperOf(parent))(holder);
    if (!after) return { before, stays: keeping && { ...keeping, reason: `its ${holder.kind} is kept` } };
    if (keeping?.isCertain) return pair;
    return successor ? { ...pair, isInRace: true } : { before, replacedSince: PARENT_DELETED };
  });

  private readonly keeperOf = memoized(async (parent: FoundUnit): Promise<Keeper> => {
    const { after, stays } = await this.fateOf(parent);
    if (!after) return keeperOnDeletion(parent.unit, stays);
    const [was, is] = [await parent.objects(), await after.objects()];
    return keeperOnUpdate({ rules: parent.unit, items: was }, { rules: after.unit, items: is });
  });
}

/** A unit that is deleted with its parent, and made anew by another, becomes two pairs. */
export async function withCascades(pairs: readonly UnitPair[]): Promise<UnitPair[]> {
  const cascade = new Cascade(pairs);
  const settled = pairs.map(async ({ before, after }) => {
    if (!before) return { after };
    const fate = await cascade.fateOf(before);
    return after && !fate.after ? [fate, { after }] : fate;
  });
  return (await Promise.all(settled)).flat();
}
