/** Estimates how large an inventory becomes on the cluster, where the applier adds each member's status. */
import { count, type Resource } from '../../lib/krm';
import { formatOf } from '../../lib/kube/inventory/inventory';
import type { Member } from '../../lib/kube/inventory/members';
import { encodeKey } from '../../lib/kube/inventory/configmap-keys';
import type { Run } from './messages';

/** etcd's limit for one object. */
const MAX_BYTES = 1.5 * 2 ** 20;
/** What an applier's status adds per member: in a ResourceGroup on top of repeating the entry, in a ConfigMap as the value. */
const STATUS_BYTES = { ResourceGroup: 87, ConfigMap: 68 };
const MAX_CONFIGMAP_VALUES = 2 ** 20;
/** An entry without its values, and with the comma after it. */
const ENTRY_BYTES = JSON.stringify({ group: '', kind: '', name: '', namespace: '' }).length + 1;
const SHARE_TO_WARN_AT = 0.8;

function sum(members: readonly Member[], bytesOf: (member: Member) => number): number {
  return members.reduce((total, member) => total + bytesOf(member), 0);
}

function shareOfConfigMap(members: readonly Member[]): number {
  const values = members.length * STATUS_BYTES.ConfigMap;
  const keys = sum(members, (member) => encodeKey(member).length);
  return Math.max((keys + values) / MAX_BYTES, values / MAX_CONFIGMAP_VALUES);
}

function shareOfResourceGroup(members: readonly Member[]): number {
  const spec = sum(
    members,
    ({ group, kind, namespace, name }) => ENTRY_BYTES + (group + kind + namespace + name).length,
  );
  const status = spec + members.length * STATUS_BYTES.ResourceGroup;
  return (spec + status) / MAX_BYTES;
}

export function warnAboutSize({ report }: Run, inventory: Resource, members: readonly Member[]): void {
  const share = formatOf(inventory) === 'ConfigMap' ? shareOfConfigMap(members) : shareOfResourceGroup(members);
  if (share < SHARE_TO_WARN_AT) return;
  report('large-inventory', {
    resource: inventory,
    members: count(members.length, 'member'),
    percent: Math.round(share * 100),
  });
}
