/** What neither of a unit's builds shows by itself, and the two traces do together. */
import { Unbuildable } from '../../../lib/appliers/site';
import { describeId, type Resource } from '../../../lib/krm';
import { idKey } from '../../../lib/kube/object-id';
import { keeperOnDeletion, keeperOnUpdate } from '../compare/keeping';
import type { FoundUnit } from './found-unit';
import type { UnitPair } from './pairing';
import type { Reach } from './reach';

const USUAL_DEFAULTS = ['main', 'master'];

function mayBeSame(a: string, b: string): boolean {
  return a === b || ([a, b].includes('HEAD') && USUAL_DEFAULTS.some((name) => name === a || name === b));
}

/** Both sides are built from this checkout, which can stand for only one of the branches. */
export async function changeOfBranch(before: FoundUnit, after: FoundUnit): Promise<Unbuildable | undefined> {
  const [old, now] = [[...(await before.trace()).branches].sort(), [...(await after.trace()).branches].sort()];
  const isAmong = (some: string[], others: string[]): boolean => some.every((a) => others.some((b) => mayBeSame(a, b)));
  if (old.length === 0 || now.length === 0 || (isAmong(old, now) && isAmong(now, old))) return undefined;
  const reason = `its branch changes from ${old.join(' and ')} to ${now.join(' and ')}, whose files may differ`;
  return new Unbuildable('out-of-reach', reason);
}

/** Whether the unit keeps the object, or has something that may make it, as a SealedSecret makes a Secret. */
async function mayProvide({ before, after, stays }: UnitPair, object: Resource): Promise<boolean> {
  const [was, is] = [(await before?.objects()) ?? [], (await after?.objects()) ?? []];
  const mayMake = (each: Resource): boolean =>
    each.kind !== object.kind &&
    each.kind.endsWith(object.kind) &&
    (each.text('spec', 'target', 'name') ?? each.name) === object.name;
  if (is.some(mayMake)) return true;
  const applied = was.find((each) => idKey(each) === idKey(object));
  if (!before || !applied) return false;
  // With no build, nothing shows that it is pruned.
  if ((await after?.build())?.fault) return true;
  const keeper = after
    ? keeperOnUpdate({ rules: before.unit, items: was }, { rules: after.unit, items: is })
    : keeperOnDeletion(before.unit, stays);
  return keeper(applied) !== undefined;
}

/** An object that git has never shown is taken to be on the cluster. One that the change removes is not. */
export async function lossOfInput(before: FoundUnit, after: FoundUnit, reach: Reach): Promise<Unbuildable | undefined> {
  const { lacking = [] } = (await after.trace()).facts;
  await before.trace();
  const lost = [...before.referred].filter((object) =>
    lacking.some(({ group, kind, name }) => object.is(group, kind) && object.name === name),
  );
  const neighbours = reach.reached.filter(
    (pair) => pair.before?.root === before.root || pair.after?.root === after.root,
  );
  for (const object of lost) {
    const mayStay = (await Promise.all(neighbours.map((pair) => mayProvide(pair, object)))).includes(true);
    if (!mayStay) return new Unbuildable('broken', `it needs ${describeId(object)}, which this change removes`);
  }
  const [first] = lost;
  return first && new Unbuildable('out-of-reach', `its values in ${describeId(first)} are no longer in the repository`);
}

/** Why the edits to a unit's files do not reach the cluster, if its applier goes on with an old copy of them. */
export async function delayOfFiles(
  before: FoundUnit,
  after: FoundUnit,
  { change }: Reach,
): Promise<string | undefined> {
  const [was, is] = [await before.trace(), await after.trace()];
  const { copy } = is.facts;
  if (!copy || copy.key !== was.facts.copy?.key) return undefined;
  return [...was.files, ...is.files].some((file) => change.isChanged(file)) ? copy.delay : undefined;
}
