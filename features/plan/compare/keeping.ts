/** Whether an object that leaves its unit stays on the cluster. The unit's applier decides. */
import type { Keeping } from '../../../lib/appliers';
import type { Rules } from '../../../lib/appliers/unit';
import type { Resource } from '../../../lib/krm';
import { kpt } from '../../../lib/appliers/kpt';
import { strandedInventory } from './packages';
import type { Pair } from './version';

export type Keeper = (object: Resource) => Keeping | undefined;

/** A unit's rules and all that it applies, on one side of a change. */
interface Applying {
  readonly rules: Rules;
  readonly items: readonly Resource[];
}

/** The old unit's settings decide, since it is the live one that is deleted. */
export function keeperOnDeletion(rules: Rules, stays: Keeping | undefined): Keeper {
  return (object) => {
    const reasons = [stays, rules.orphans, rules.outlives(object)];
    return reasons.find((each) => each?.isCertain) ?? reasons.find(Boolean);
  };
}

export function keeperOnUpdate(before: Applying, after: Applying): Keeper {
  const builds = { before: before.items, after: after.items };
  return (object) => {
    const keeping = after.rules.keeps(object, builds);
    // A syncer may see the new files before it has got its own new settings.
    const comesTooLate = keeping && after.rules.applier !== kpt && !before.rules.keeps(object, builds);
    return comesTooLate ? { reason: `${keeping.reason}, if that takes effect first`, isCertain: false } : keeping;
  };
}

export function keeperOf(pair: Pair): Keeper {
  const { before, after, stays } = pair;
  if (!before) return () => undefined;
  if (!after) return keeperOnDeletion(before.rules, stays);
  if (!strandedInventory(pair)) return keeperOnUpdate(before, after);
  return () => ({ reason: 'the inventory that lists it is given up, so nothing prunes it', isCertain: true });
}
