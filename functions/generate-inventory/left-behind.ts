/** Notices an inventory whose members have all left its namespace, as when a placeholder is filled in. */
import type { Resource } from '../../lib/krm';
import { annotationPath, identityOf, identityPath } from '../../lib/kube/inventory/inventory';
import type { Member } from '../../lib/kube/inventory/members';
import { clusterKey, type ObjectId } from '../../lib/kube/object-id';
import type { Run } from './messages';

/** Only the run that rewrites the list sees the members move. This holds the namespace, so that later runs warn too. */
const LEFT_BEHIND = 'krm-truce/left-behind';

/** Whether the namespace is sure to be on the cluster, or the package needs it anyway. */
function isInUse(namespace: string, members: readonly Member[]): boolean {
  const isTheNamespace = ({ resource, name }: Member): boolean => resource.is('', 'Namespace') && name === namespace;
  return namespace === 'default' || members.some((member) => member.namespace === namespace || isTheNamespace(member));
}

/** Objects that are only deleted have not moved. Names prove nothing, since the same setter may be in them too. */
function haveMovedFrom(namespace: string, listed: readonly ObjectId[], members: readonly Member[]): boolean {
  const known = new Set(listed.map(clusterKey));
  const hasNewcomer = members.some((member) => member.namespace !== '' && !known.has(clusterKey(member)));
  return hasNewcomer && listed.some((each) => each.namespace === namespace);
}

export function warnIfLeftBehind(
  { settings, report }: Run,
  inventory: Resource,
  listed: readonly ObjectId[],
  members: readonly Member[],
): void {
  const { namespace } = identityOf(inventory);
  const mark = annotationPath(inventory, LEFT_BEHIND);
  const isAlone = settings.namespace === undefined && !isInUse(namespace, members);
  if (isAlone && (inventory.text(...mark) === namespace || haveMovedFrom(namespace, listed, members))) {
    inventory.set(mark, namespace);
    const field = identityPath(inventory, 'namespace');
    report('inventory-left-behind', { resource: inventory, field, namespace, holder: inventory.file });
  } else inventory.remove(mark);
}
