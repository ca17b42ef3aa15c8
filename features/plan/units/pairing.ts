/** Which unit of the old version is which of the new. */
import { dirname } from 'node:path';
import type { Keeping } from '../../../lib/appliers';
import { groupBy } from '../../../lib/krm';
import { idKey } from '../../../lib/kube/object-id';
import { fingerprint } from '../../../lib/yaml';
import { overlapsAny } from '../scope';
import type { FoundUnit, Root } from './found-unit';

export interface UnitPair {
  readonly before?: FoundUnit | undefined;
  readonly after?: FoundUnit | undefined;
  /** Why the old unit is not deleted from the cluster, although nothing follows it. */
  readonly stays?: Keeping | undefined;
  /** Why the old unit is deleted, although its holder is still there. */
  readonly replacedSince?: string | undefined;
  /** Whether that is so because of an edit to the holder, and not because its parent deletes it for a while. */
  readonly isHolderEdited?: boolean;
  /** Whether its holder moves to another parent, and the old one may delete it first. */
  readonly isInRace?: boolean;
}

export function unitsOf({ before, after }: UnitPair): FoundUnit[] {
  return [before, after].filter((each) => each !== undefined);
}

/** Some edits of a holder or its chart end its unit and start another. */
async function splitIfReplaced(before: FoundUnit, after: FoundUnit): Promise<UnitPair[]> {
  if (before.destination !== after.destination) {
    // It may be another name for the same cluster.
    const stays = { reason: 'its unit names another cluster now', isCertain: false };
    return [{ before, stays }, { after }];
  }
  const replacedSince =
    before.holder && after.unit.replaces?.(before.holder, [(await before.trace()).facts, (await after.trace()).facts]);
  return replacedSince === undefined
    ? [{ before, after }]
    : [{ before, replacedSince, isHolderEdited: true }, { after }];
}

/** The folder of its root. */
function homeOf({ root }: FoundUnit): string {
  return root.form === 'kustomization' ? dirname(root.path) : root.path;
}

/** Its own id, and that of the unit that leads from its root to it. */
function lineageOf(unit: FoundUnit): string {
  return `${(unit.ancestors.at(-2) ?? unit).id}\0${unit.id}`;
}

async function idsIn(root: FoundUnit): Promise<string[]> {
  return (await root.objects()).map(idKey);
}

/** Pairs units off, by one sign after another. */
class Pairing {
  readonly earlierOf = new Map<FoundUnit, FoundUnit>();
  readonly unclaimed: Set<FoundUnit>;

  constructor(
    private readonly old: readonly FoundUnit[],
    private readonly now: readonly FoundUnit[],
  ) {
    this.unclaimed = new Set(old);
  }

  private get unpaired(): FoundUnit[] {
    return this.now.filter((unit) => !this.earlierOf.has(unit));
  }

  private join(before: FoundUnit | undefined, after: FoundUnit): void {
    if (before && this.unclaimed.delete(before)) this.earlierOf.set(after, before);
  }

  underSameRoot(): void {
    const keyOf = ({ root, id }: FoundUnit): string => `${root.path}\0${id}`;
    const byKey = new Map(this.old.map((unit) => [keyOf(unit), unit]));
    for (const unit of this.now) this.join(byKey.get(keyOf(unit)), unit);
  }

  /** For each new root, the old one that had a holder which it has too, and no other old one had. */
  private likeliestRoots(): Map<Root, Root> {
    const holderOf = ({ holder }: FoundUnit): string | undefined => holder && fingerprint(holder.node);
    const byHolder = groupBy(this.unclaimed, holderOf);
    byHolder.delete(undefined);
    const roots = new Map<Root, Root>();
    for (const after of byHolder.size === 0 ? [] : this.unpaired) {
      const [twin, rival] = byHolder.get(holderOf(after)) ?? [];
      if (twin && !rival) roots.set(after.root, twin.root);
    }
    return roots;
  }

  /** Each root may be another cluster. So the new one has to lie in or around the old one, or to have taken its place. */
  underOtherRoot(): void {
    const rootsWithUnits = (units: readonly FoundUnit[]): Set<string> =>
      new Set(units.flatMap(({ holder, root }) => (holder ? root.path : [])));
    const [oldRoots, newRoots] = [rootsWithUnits(this.old), rootsWithUnits(this.now)];
    const byLineage = groupBy(
      [...this.unclaimed].filter(({ holder }) => holder),
      lineageOf,
    );
    const earlierRootOf = this.likeliestRoots();
    for (const after of this.unpaired) {
      const isSame = (before: FoundUnit): boolean =>
        this.unclaimed.has(before) &&
        (overlapsAny(homeOf(before), [homeOf(after)]) ||
          (!newRoots.has(before.root.path) && !oldRoots.has(after.root.path)));
      const candidates = byLineage.get(lineageOf(after))?.filter(isSame) ?? [];
      this.join(candidates.find(({ root }) => root === earlierRootOf.get(after.root)) ?? candidates[0], after);
    }
  }

  /** A root has moved if a new one has most of its objects. */
  async movedRoots(): Promise<void> {
    const gone = [...this.unclaimed].filter(({ holder }) => !holder);
    const arrived = gone.length === 0 ? [] : this.unpaired.filter(({ holder }) => !holder);
    const holdings = await Promise.all(arrived.map(async (root) => (await idsIn(root)).map((id) => ({ id, root }))));
    const byId = groupBy(holdings.flat(), ({ id }) => id);
    for (const before of arrived.length === 0 ? [] : gone) {
      const ids = await idsIn(before);
      const shared = groupBy(
        ids.flatMap((id) => byId.get(id) ?? []),
        ({ root }) => root,
      );
      const heir = [...shared].find(
        ([root, { length }]) =>
          length > ids.length / 2 && root.root.form === before.root.form && !this.earlierOf.has(root),
      );
      if (heir) this.join(before, heir[0]);
    }
  }
}

export async function pairUnits(old: readonly FoundUnit[], now: readonly FoundUnit[]): Promise<UnitPair[]> {
  const pairing = new Pairing(old, now);
  pairing.underSameRoot();
  pairing.underOtherRoot();
  await pairing.movedRoots();
  const pairs = now.map(async (after) => {
    const before = pairing.earlierOf.get(after);
    return before ? splitIfReplaced(before, after) : [{ after }];
  });
  return [...(await Promise.all(pairs)).flat(), ...[...pairing.unclaimed].map((before) => ({ before }))];
}
