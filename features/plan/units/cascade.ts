/** A unit that has left the repository is deleted only if its parent deletes its holder, and so on upwards. */
import type { Keeping } from '../../../lib/appliers';
import { memoized } from '../../../lib/krm';
import { type Keeper, keeperOnDeletion, keeperOnUpdate } from '../compare/keeping';
import type { FoundUnit } from './found-unit';
import type { UnitPair } from './pairing';

/** The pairs, with `stays` worked out for each unit that has no successor. */
export function withCascades(pairs: readonly UnitPair[]): Promise<UnitPair[]> {
  const pairOf = new Map(pairs.map((pair) => [pair.before, pair]));

  const keeperOf = memoized(async (parent: FoundUnit): Promise<Keeper> => {
    const after = pairOf.get(parent)?.after;
    if (!after) return keeperOnDeletion(parent.unit, await staysOf(parent));
    const [was, is] = [await parent.objects(), await after.objects()];
    return keeperOnUpdate({ rules: parent.unit, items: was }, { rules: after.unit, items: is });
  });

  async function staysOf(found: FoundUnit): Promise<Keeping | undefined> {
    const { stays, replacedSince } = pairOf.get(found) ?? {};
    if (stays || replacedSince !== undefined || !found.descent) return stays;
    const { holder, parent } = found.descent;
    const keeping = (await keeperOf(parent))(holder);
    return keeping && { reason: `its ${holder.kind} is kept`, isCertain: keeping.isCertain };
  }

  return Promise.all(
    pairs.map(async (pair) => (pair.before && !pair.after ? { ...pair, stays: await staysOf(pair.before) } : pair)),
  );
}
