/** Follows a change to the units that it can reach. Only those are built, besides the ones that hold other units. */
import { groupBy } from '../../../lib/krm';
import { equal } from '../../../lib/yaml';
import { withCascades } from './cascade';
import type { FoundUnit } from './found-unit';
import { withReachedLeaves } from './leaves';
import { pairUnits, type UnitPair, unitsOf } from './pairing';
import { expand, filtered, type Survey, unitsIn } from './survey';

export interface Change {
  isChanged(file: string): boolean;
  /** Whether a manifest that no syncer reads has changed in this folder, which counts from the top and is not the top. */
  hasUnsyncedIn(folder: string): boolean;
  /** What a release mentions if it may depend on a changed file. */
  readonly words: () => readonly string[];
}

export interface Reach {
  readonly all: readonly UnitPair[];
  readonly reached: readonly UnitPair[];
  readonly change: Change;
}

async function isReached({ before, after, isInRace }: UnitPair, change: Change): Promise<boolean> {
  if (!before || !after || isInRace || (before.root.form === 'stream' && !before.holder)) return true;
  if (!equal(before.holder?.nodeAt('spec'), after.holder?.nodeAt('spec'))) return true;
  const [was, is] = [await before.trace(), await after.trace()];
  // It names the changed folder, and was taken to mean another repository or revision. The user has to hear why.
  const isPassedOver = is.fault !== undefined && is.files.size === 0 && change.hasUnsyncedIn(after.unit.folder ?? '.');
  if (isPassedOver || was === is) return isPassedOver;
  return was.signature !== is.signature || [...was.files, ...is.files].some((file) => change.isChanged(file));
}

/** A unit whose holder is kept goes on syncing, with its old settings and the new files. Returns whether there was one. */
async function carryOnKept(pairs: readonly UnitPair[], tried: Set<FoundUnit>): Promise<boolean> {
  const successorOf = new Map(pairs.map(({ before, after }) => [before, after]));
  const kept = pairs.flatMap(({ before, stays }) => (before && stays?.isCertain && !tried.has(before) ? before : []));
  // The outermost first, since those below them may still be in their builds.
  const byDepth = groupBy(kept, ({ ancestors }) => ancestors.length);
  const outermost = byDepth.get(Math.min(...byDepth.keys())) ?? [];
  for (const found of outermost) {
    tried.add(found);
    const parent = found.ancestors.map((each) => successorOf.get(each)).find((each) => each !== undefined);
    const successor = found.holder && parent?.childFor(found.holder);
    if (successor && (await successor.build()).fault?.fault !== 'broken') parent?.adopt([successor]);
  }
  return outermost.length > 0;
}

/** A build may show more units, which the change may reach in turn. So this goes round until none is new. */
export async function follow([before, after]: readonly [Survey, Survey], change: Change): Promise<Reach> {
  const tried = new Set<FoundUnit>();
  for (;;) {
    const all = await withCascades(await pairUnits(unitsIn(before), unitsIn(after)));
    const reached = await filtered(all, (pair) => isReached(pair, change));
    const units = [...reached, ...(await withReachedLeaves(all, reached, change.words))].flatMap(unitsOf);
    const unexpanded = [...new Set(units)].filter(({ children }) => !children);
    if (unexpanded.length > 0) await expand(unexpanded);
    else if (!(await carryOnKept(all, tried))) return { all, reached, change };
  }
}
