/** New references in `depends-on` that lead out of the unit. */
import { ANNOTATIONS, describeId, once, type Result } from '../../../lib/krm';
import { DEPENDS_ON, dependenciesOf } from '../../../lib/kube/inventory/depends-on';
import { clusterKey, isFinal, type ObjectId } from '../../../lib/kube/object-id';
import type { Comparison } from './actions';
import { messages } from './messages';
import { inventoryOf } from './packages';
import { type Applied, at, isPackage } from './version';

const keyInAnyNamespace = ({ group, kind, name }: ObjectId): string => clusterKey({ group, kind, name, namespace: '' });

/** Returns what tells whether a reference may be to one of these objects. */
function referenceTest(objects: readonly Applied[]): (id: ObjectId) => boolean {
  const keys = new Set(objects.map(clusterKey));
  // A flag of kpt or a selector of Config Sync may put these into any namespace.
  const unplaced = new Set(objects.filter(({ resource }) => resource.namespace === '').map(keyInAnyNamespace));
  // Config Sync adds the Namespaces that its objects need.
  const implied = new Set(objects.flatMap(({ version, namespace }) => (isPackage(version) ? [] : namespace)));
  return (id) =>
    keys.has(clusterKey(id)) ||
    unplaced.has(keyInAnyNamespace(id)) ||
    (id.kind === 'Namespace' && implied.has(id.name));
}

export function externalDependencies({ pair, counterparts }: Comparison): Result[] {
  const applier = pair.after?.rules.applier;
  // A package without an inventory may be one part of what a syncer in another repository applies.
  const mayBePart = pair.after && isPackage(pair.after) && !inventoryOf(pair.after);
  if (!applier?.heedsDependsOn || mayBePart) return [];
  // A dependency that this change removes has an error of its own.
  const inUnit = once(() =>
    referenceTest(counterparts.map(({ before, after }) => (before ? (after ?? before) : after))),
  );
  return counterparts.flatMap(({ before, after }) => {
    if (!after) return [];
    const old = before ? dependenciesOf(before.resource).map(clusterKey) : [];
    const added = dependenciesOf(after.resource).filter((id) => !old.includes(clusterKey(id)));
    return added
      .filter((id) => isFinal(id.namespace + id.name) && !inUnit()(id))
      .map((id) => {
        const place = at(after, [...ANNOTATIONS, DEPENDS_ON]);
        return messages.result('dependency-not-in-unit', {
          ...place,
          dependency: describeId(id),
          applier: applier.name,
        });
      });
  });
}
