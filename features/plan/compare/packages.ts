/** Follows each package through a change, and says what becomes of it as a whole. */
import { count, groupBy, type Resource, type Result } from '../../../lib/krm';
import { clustersOf, isTemplate, mayShareCluster } from '../../../lib/kube/inventory/clusters';
import {
  type Identity,
  identityOf,
  identityPath,
  rootInventories,
  rootKptfile,
} from '../../../lib/kube/inventory/inventory';
import { messages } from './messages';
import { at, isPackage, type Pair, type Version } from './version';

const PARTS = ['namespace', 'name', 'id'] as const;

export function inventoryOf(version: Version): Resource | undefined {
  return version.form === 'build' ? undefined : rootInventories(version.items)[0];
}

/** Whether the two may be applied to one cluster. Templates are planned as if they all went to one. */
export function mayMeet(a: Version, b: Version): boolean {
  if (!isPackage(a) || !isPackage(b)) return a.cluster !== undefined && a.cluster === b.cluster;
  const [ofA, ofB] = [clustersOf(rootKptfile(a.items)), clustersOf(rootKptfile(b.items))];
  return mayShareCluster(ofA, ofB) || (isTemplate(ofA) && isTemplate(ofB));
}

/** Undefined unless the inventory states all of these parts. */
function identityKey(version: Version, parts: readonly (keyof Identity)[]): string | undefined {
  const inventory = inventoryOf(version);
  if (!inventory) return undefined;
  const values = parts.map((part) => identityOf(inventory)[part]);
  return values.includes('') ? undefined : values.join('/');
}

/** What shows two versions to be one package, the surest sign first. Undefined where a version lacks the sign. */
const SIGNS: readonly ((version: Version) => string | undefined)[] = [
  // Packages for different clusters may share an identity, so the folder has a say.
  (version) => `${version.name}\0${identityKey(version, PARTS) ?? ''}`,
  (version) => identityKey(version, PARTS),
  (version) => version.name,
  (version) => identityKey(version, ['id']),
  (version) => identityKey(version, ['namespace', 'name']),
  (version) => (inventoryOf(version) ? undefined : rootKptfile(version.items)?.name),
];

export function pairPackages(before: readonly Version[], after: readonly Version[]): Pair[] {
  const unclaimed = new Set(before);
  const earlierOf = new Map<Version, Version>();
  for (const sign of SIGNS) {
    const bySign = groupBy(unclaimed, sign);
    bySign.delete(undefined);
    for (const version of after.filter((each) => !earlierOf.has(each))) {
      const isSame = (other: Version): boolean =>
        unclaimed.has(other) && (other.name === version.name || mayMeet(other, version));
      const earlier = bySign.get(sign(version))?.find(isSame);
      if (!earlier) continue;
      earlierOf.set(version, earlier);
      unclaimed.delete(earlier);
    }
  }
  const deleted = [...unclaimed].map((version) => ({ before: version }));
  return [...after.map((version) => ({ before: earlierOf.get(version), after: version })), ...deleted];
}

/** Whether the package comes with its inventory's identity, or gets it in this change. */
export function hasNewIdentity({ before, after }: Pair): boolean {
  return (before && identityKey(before, PARTS)) !== (after && identityKey(after, PARTS));
}

function describeIdentity({ namespace, name, id }: Identity): string {
  return `${namespace}/${name}${id && ` with id ${id}`}`;
}

/** The error for a change after which the package no longer finds the list of what it has applied. */
export function strandedInventory({ before, after }: Pair): Result | undefined {
  const old = before && inventoryOf(before);
  if (!old || !after) return undefined;
  const was = identityOf(old);
  const inventory = inventoryOf(after);
  if (!inventory) {
    return messages.result('inventory-removed', {
      ...at({ resource: old, version: before }),
      was: describeIdentity(was),
    });
  }
  const now = identityOf(inventory);
  // A part that was missing is filled in by the first render.
  const changed = PARTS.find((part) => was[part] !== '' && was[part] !== now[part]);
  if (changed === undefined) return undefined;
  const place = at({ resource: inventory, version: after }, identityPath(inventory, changed));
  return messages.result('inventory-changed', { ...place, was: describeIdentity(was), now: describeIdentity(now) });
}

/** The warning for a deleted package that leaves this many objects behind. */
export function deletedPackage(version: Version, leftBehind: number): Result {
  const kptfile = rootKptfile(version.items);
  const place = kptfile && version.placeOf(kptfile);
  return messages.result('package-deleted', { ...place, name: version.name, objects: count(leftBehind, 'object') });
}
