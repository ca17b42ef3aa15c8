/** kustomize ends a generated ConfigMap's or Secret's name in a hash of its content. To people, it stays one object. */
import { groupBy } from '../../../lib/krm';
import { idKey } from '../../../lib/kube/object-id';
import type { Keeper } from './keeping';
import type { Counterparts } from './members';
import { type Applied, isPackage } from './version';

/** Hexadecimal digits, with letters in place of those that could make up a word. */
const HASH = /-[2456789bcdfghkmt]{10}$/;

function keyWithoutHash(object: Applied | undefined): string | undefined {
  const isGenerated = object?.group === '' && ['ConfigMap', 'Secret'].includes(object.kind) && HASH.test(object.name);
  return isGenerated && !isPackage(object.version)
    ? idKey({ ...object, name: object.name.replace(HASH, '') })
    : undefined;
}

/** Joins an object that is pruned and one that enters, if they differ in the hash alone. One that is kept stays apart. */
export function withHashesPaired(counterparts: readonly Counterparts[], keeps: Keeper): Counterparts[] {
  const alone = counterparts.filter(({ before, after }) => !before || !after);
  const byStem = groupBy(alone, ({ before, after }) => keyWithoutHash(before ?? after));
  byStem.delete(undefined);
  const joined: Counterparts[] = [];
  const halves = new Set<Counterparts>();
  for (const [one, other, third] of byStem.values()) {
    const [before, after] = [one.before ?? other?.before, one.after ?? other?.after];
    if (!before || !after || !other || third || keeps(before.resource)) continue;
    joined.push({ before, after });
    halves.add(one).add(other);
  }
  return [...counterparts.filter((each) => !halves.has(each)), ...joined];
}
