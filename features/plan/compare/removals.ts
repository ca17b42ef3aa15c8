/** The risks of objects that leave a unit. */
import { APPLIERS } from '../../../lib/appliers';
import { kpt } from '../../../lib/appliers/kpt';
import { describeId, formatTypeName, groupBy, once, type Resource, type Result, some } from '../../../lib/krm';
import { DEPENDS_ON, dependenciesOf } from '../../../lib/kube/inventory/depends-on';
import { ABANDON, carries, describeProtection, PACKAGE_PROTECTIONS } from '../../../lib/kube/inventory/pruning';
import { isCrd, kindDefinedBy } from '../../../lib/kube/kinds';
import { clusterKey, ObjectIndex } from '../../../lib/kube/object-id';
import { type Comparison, objectsThat, type Update } from './actions';
import { messages } from './messages';
import { type Applied, at, describeUnit, isPackage } from './version';

const NAMES_SHOWN = 3;

export const PROTECTIONS = [...PACKAGE_PROTECTIONS, ...APPLIERS.flatMap(({ protection }) => protection ?? []), ABANDON];

/** Returns what finds those of the objects that a Namespace or a CRD holds. */
function heldAmong(objects: readonly Applied[]): (holder: Applied) => Applied[] {
  const byNamespace = once(() => groupBy(objects, ({ namespace }) => namespace));
  const byType = once(() => groupBy(objects, formatTypeName));
  return ({ resource }) => {
    if (resource.is('', 'Namespace')) return byNamespace().get(resource.name) ?? [];
    return isCrd(resource) ? (byType().get(formatTypeName(kindDefinedBy(resource))) ?? []) : [];
  };
}

/** Returns what gives the error for a removed object that some of these still name as a dependency. */
function dependedOnAmong(objects: readonly Applied[]): (removed: Applied) => Result[] {
  const byDependency = once(() => {
    const links = objects.flatMap((dependent) =>
      dependenciesOf(dependent.resource).map((id) => ({ dependent, key: clusterKey(id) })),
    );
    return groupBy(links, ({ key }) => key);
  });
  return (removed) => {
    const { applier } = removed.version.rules;
    const links = applier?.heedsDependsOn && byDependency().get(clusterKey(removed));
    if (!links) return [];
    const dependents = links.map(({ dependent }) => describeId(dependent));
    const users = `${some(dependents, NAMES_SHOWN)}, naming it in ${DEPENDS_ON}`;
    const outcome = `${applier.name} then neither prunes this nor applies what names it`;
    return [
      messages.result('removed-while-used', { ...at(removed), users, outcome, cure: 'take it out of that annotation' }),
    ];
  };
}

export function removedWhileUsed({ pair, actions, counterparts }: Comparison): Result[] {
  const remaining = counterparts.flatMap(({ after }) => after ?? []);
  const usersOf = heldAmong(remaining);
  const brokenDependency = dependedOnAmong(remaining);
  return actions.flatMap((action) => {
    const { verb, before: holder } = action;
    if (verb === 'create' || verb === 'update' || verb === 'recreate' || holder.version !== pair.before) return [];
    const held = usersOf(holder);
    if (held.length === 0) return brokenDependency(holder);
    const details = { ...at(holder), users: some(held.map(describeId), NAMES_SHOWN), cure: 'remove that too' };
    if (!isPackage(holder.version))
      return action.keeping
        ? []
        : messages.result('removed-while-used', { ...details, outcome: 'That is deleted with it' });
    if (kpt.keeps?.(holder.resource)) return messages.result('kept-while-used', details);
    return messages.result('removed-while-used', { ...details, outcome: 'kpt then skips applying that, and exits 0' });
  });
}

export function keptInVain(comparison: Comparison): Result[] {
  const keptIn = heldAmong(objectsThat('keep', comparison));
  return objectsThat('prune', comparison).flatMap((holder) =>
    keptIn(holder).map((kept) => messages.result('kept-in-vain', { ...at(kept), holder: describeId(holder) })),
  );
}

/** `drafts` are versions of objects that came after the base and are never applied, as in a commit on the way. */
export function lateProtections({ pair, actions }: Comparison, drafts: () => readonly Resource[]): Result[] {
  const index = once(() => new ObjectIndex([...drafts(), ...(pair.after?.items ?? [])], (draft) => draft));
  return actions.flatMap((action) => {
    const { verb, before } = action;
    if ((verb !== 'prune' && verb !== 'move') || action.keeping || before.version !== pair.before) return [];
    const { applier } = before.version.rules;
    const heeded = index()
      .matching(before)
      .filter(
        (draft) => !applier || applier.keeps?.(draft) !== undefined || (verb === 'prune' && carries(draft, ABANDON)),
      );
    const late = PROTECTIONS.find(
      (each) => !carries(before.resource, each) && heeded.some((draft) => carries(draft, each)),
    );
    return late ? messages.result('protected-too-late', { ...at(before), protection: describeProtection(late) }) : [];
  });
}

/** `isSourceDeleted` says that the package that it comes from will never be applied again, and so cannot let it go. */
function stepsUnderKpt({ before, after }: Update, isSourceDeleted: boolean): string[] {
  const { name: from, rules } = before.version;
  const adopt = (policy: string): string => `apply ${after.version.name} once with --inventory-policy=${policy}`;
  if (isSourceDeleted) return [adopt('force-adopt')];
  const protect = kpt.keeps?.(before.resource) ? [] : [`in ${from}, ${rules.cures.prune}, in a change of its own`];
  return [...protect, `apply ${from} without it`, adopt('adopt')];
}

export function moveOrder(move: Update, { isSourceDeleted }: { isSourceDeleted: boolean }): Result[] {
  const { before, after, keeping } = move;
  if (isPackage(before.version)) {
    const steps = stepsUnderKpt(move, isSourceDeleted).join('; ');
    const hazard = 'and no package takes an object over by itself';
    return [messages.result('object-moves', { ...at(after), from: before.version.name, hazard, steps })];
  }
  if (keeping?.isCertain) return [];
  const hazard = 'which may delete it before the new unit has taken it over';
  const steps = `${before.version.rules.cures.prune}, in a change of its own; then move it`;
  return [messages.result('object-moves', { ...at(after), from: describeUnit(before.version), hazard, steps })];
}
