/** The risks of objects that leave a deployment. */
import { SYNCER_PROTECTIONS } from '../../../lib/appliers';
import { describeId, formatTypeName, groupBy, once, type Resource, type Result, some } from '../../../lib/krm';
import { fingerprint } from '../../../lib/yaml';
import {
  ABANDON,
  carries,
  contentsOf,
  describeProtection,
  holdsData,
  KEEP,
  PACKAGE_PROTECTIONS,
  type Protection,
} from '../../../lib/kube/inventory/pruning';
import { isCloudGroup, isCrd, kindDefinedBy } from '../../../lib/kube/kinds';
import { clusterKey } from '../../../lib/kube/object-id';
import { type Action, type Update, type Comparison, protectionOf, subjectOf } from './actions';
import { messages } from './messages';
import { type Applied, at } from './version';

const NAMES_SHOWN = 3;

export const PROTECTIONS = [...PACKAGE_PROTECTIONS, ...SYNCER_PROTECTIONS, ABANDON];

/** Returns what finds those of the objects that a Namespace or a CRD holds. */
function heldAmong(objects: readonly Applied[]): (holder: Applied) => Applied[] {
  const byNamespace = once(() => groupBy(objects, ({ namespace }) => namespace));
  const byType = once(() => groupBy(objects, formatTypeName));
  return ({ resource }) => {
    if (resource.is('', 'Namespace')) return byNamespace().get(resource.name) ?? [];
    return isCrd(resource) ? (byType().get(formatTypeName(kindDefinedBy(resource))) ?? []) : [];
  };
}

function objectsThat(verb: Action['verb'], { actions }: Comparison): Applied[] {
  return actions.filter((action) => action.verb === verb).map(subjectOf);
}

/** Those that are pruned, kept, or moved to another package. */
function objectsLeaving({ pair, actions }: Comparison): Applied[] {
  return actions.flatMap(({ verb, before }) =>
    before && verb !== 'update' && before.version === pair.before ? before : [],
  );
}

export function removedWhileUsed(comparison: Comparison): Result[] {
  const usersOf = heldAmong(comparison.counterparts.flatMap(({ after }) => after ?? []));
  return objectsLeaving(comparison).flatMap((holder) => {
    const held = usersOf(holder);
    if (held.length === 0) return [];
    const users = some(held.map(describeId), NAMES_SHOWN);
    if (!protectionOf(holder)) return messages.result('removed-while-used', { ...at(holder), users });
    return holder.version.isPackage ? messages.result('kept-while-used', { ...at(holder), users }) : [];
  });
}

export function keptInVain(comparison: Comparison): Result[] {
  const keptIn = heldAmong(objectsThat('keep', comparison));
  return objectsThat('prune', comparison).flatMap((holder) =>
    keptIn(holder).map((kept) => messages.result('kept-in-vain', { ...at(kept), holder: describeId(holder) })),
  );
}

function losesData(object: Applied): boolean {
  const isAbandoned = isCloudGroup(object.group) && carries(object.resource, ABANDON);
  return holdsData(object) && !isAbandoned;
}

/** What keeps the object's data. Without a Kptfile the syncer is not known, so each one's annotation is named. */
function protectionsFor({ group, version }: Applied): readonly Protection[] {
  if (isCloudGroup(group)) return [ABANDON];
  return version.isPackage ? [KEEP] : SYNCER_PROTECTIONS;
}

export function lostData(comparison: Comparison): Result[] {
  const losing = objectsThat('prune', comparison).filter(losesData);
  return losing.map((object) => {
    const protection = protectionsFor(object).map(describeProtection).join(' or ');
    return messages.result('destroys-data', { ...at(object), contents: contentsOf(object) ?? '', protection });
  });
}

/** What suggests that a new object stands in for a pruned one, the strongest sign first. */
const LIKENESSES: readonly ((object: Applied) => string)[] = [
  (object) => `${formatTypeName(object)} ${object.name}`,
  (object) => `${formatTypeName(object)} ${fingerprint(object.resource.node.filter((key) => key !== 'metadata'))}`,
  formatTypeName,
];

export function likelyRenames(comparison: Comparison): Result[] {
  const pruned = new Set(objectsThat('prune', comparison).filter(losesData));
  if (pruned.size === 0) return [];
  const created = new Set(objectsThat('create', comparison).filter(holdsData));
  const results: Result[] = [];
  for (const likeness of LIKENESSES) {
    const createdAlike = groupBy(created, likeness);
    for (const [key, [object, twin]] of groupBy(pruned, likeness)) {
      const [successor, rival] = createdAlike.get(key) ?? [];
      if (!successor || rival || twin) continue;
      results.push(messages.result('likely-rename', { ...at(object), successor: describeId(successor) }));
      pruned.delete(object);
      created.delete(successor);
    }
  }
  return results;
}

/** `drafts` are versions of objects that came after the base and are never applied, as in a commit on the way. */
export function lateProtections({ pair, actions }: Comparison, drafts: () => readonly Resource[]): Result[] {
  const draftsByKey = once(() => groupBy([...drafts(), ...(pair.after?.items ?? [])], clusterKey));
  return actions.flatMap(({ verb, before }) => {
    if ((verb !== 'prune' && verb !== 'move') || before.version !== pair.before) return [];
    const later = draftsByKey().get(clusterKey(before.resource)) ?? [];
    const protections = verb === 'move' ? PACKAGE_PROTECTIONS : PROTECTIONS;
    const late = protections.find(
      (protection) => !carries(before.resource, protection) && later.some((draft) => carries(draft, protection)),
    );
    return late ? messages.result('protected-too-late', { ...at(before), protection: describeProtection(late) }) : [];
  });
}

/** `isSourceDeleted` says that the package that it comes from will never be applied again, and so cannot let it go. */
export function moveOrder({ before, after }: Update, { isSourceDeleted }: { isSourceDeleted: boolean }): Result {
  const from = before.version.name;
  const adopt = (policy: string): string => `apply ${after.version.name} once with --inventory-policy=${policy}`;
  const protect = `apply it in ${from} with the annotation ${describeProtection(KEEP)}, in a change of its own`;
  const handOver = [`apply ${from} without it`, adopt('adopt')];
  const steps = protectionOf(before) === undefined ? [protect, ...handOver] : handOver;
  return messages.result('object-moves', {
    ...at(after),
    from,
    steps: isSourceDeleted ? adopt('force-adopt') : steps.join('; '),
  });
}
