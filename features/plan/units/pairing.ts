/** Which unit of the old version is which of the new. */
import type { Keeping } from '../../../lib/appliers';
import { groupBy } from '../../../lib/krm';
import type { FoundUnit } from './found-unit';

export interface UnitPair {
  readonly before?: FoundUnit | undefined;
  readonly after?: FoundUnit | undefined;
  /** Why the old unit is not deleted from the cluster, although nothing follows it. */
  readonly stays?: Keeping | undefined;
  /** Why the old unit is deleted, although its holder is still there. */
  readonly replacedSince?: string | undefined;
}

export function unitsOf({ before, after }: UnitPair): FoundUnit[] {
  return [before, after].filter((each) => each !== undefined);
}

/** Some edits of a holder end its unit and start another. */
function splitIfReplaced(before: FoundUnit, after: FoundUnit): UnitPair[] {
  if (before.destination !== after.destination) {
    const stays = { reason: 'its unit goes to another cluster now', isCertain: true };
    return [{ before, stays }, { after }];
  }
  const replacedSince = before.holder && after.unit.replaces?.(before.holder);
  return replacedSince === undefined ? [{ before, after }] : [{ before, replacedSince }, { after }];
}

export function pairUnits(old: readonly FoundUnit[], now: readonly FoundUnit[]): UnitPair[] {
  const oldRoots = new Set(old.map(({ root }) => root.path));
  const newRoots = new Set(now.map(({ root }) => root.path));
  // Each root may be another cluster, so a unit is followed to another root only if that has taken its own root's place.
  const isRootInBoth = ({ root }: FoundUnit): boolean => oldRoots.has(root.path) && newRoots.has(root.path);
  const keyOf = (unit: FoundUnit): string =>
    isRootInBoth(unit) ? `${unit.root.path}\0${unit.id}` : `\0${unit.id || unit.root.likeness}`;

  const unclaimed = groupBy(old, keyOf);
  const pairs = now.flatMap((after) => {
    const before = unclaimed.get(keyOf(after))?.shift();
    return before ? splitIfReplaced(before, after) : { after };
  });
  return [...pairs, ...[...unclaimed.values()].flat().map((before) => ({ before }))];
}
