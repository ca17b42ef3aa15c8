/** Writes what an inventory says about its package. A Kptfile's inventory block has room for none of it. */
import type { Config } from '../../generated/generate-inventory';
import { byText, describeId, type Resource } from '../../lib/krm';
import { encodeKey, keyFault } from '../../lib/kube/inventory/configmap-keys';
import { formatOf } from '../../lib/kube/inventory/inventory';
import type { Member } from '../../lib/kube/inventory/members';
import { idKey } from '../../lib/kube/object-id';
import { Mapping, toNode } from '../../lib/yaml';
import type { Run } from './messages';

/** Returns how many different members there are. */
export function writeMembers({ settings, report }: Run, inventory: Resource, all: readonly Member[]): number {
  const members = [...new Map(all.map((member) => [idKey(member), member]))]
    .sort(([a], [b]) => byText(a, b))
    .map(([, member]) => member);
  const format = formatOf(inventory);
  if (format === 'ResourceGroup') {
    const entries = members.map(({ group, kind, namespace, name }) => ({ group, kind, namespace, name }));
    if (settings.members) inventory.set(['spec', 'resources'], toNode(entries));
    else inventory.remove(['spec']);
  } else if (format === 'ConfigMap') {
    // The applier makes the same keys, so a name that does not fit is a fault even when no members are written.
    for (const member of members) {
      const reason = keyFault(member);
      if (reason === undefined) continue;
      report('unfit-for-configmap', { resource: member.resource, member: describeId(member), reason });
    }
    const keys = members.map(encodeKey).sort(byText);
    if (settings.members) inventory.set(['data'], Mapping.of(keys.map((key) => [key, toNode('')])));
    else inventory.remove(['data']);
  }
  return members.length;
}

export function writeDescriptor(inventory: Resource, kptfile: Resource | undefined, config: Config): void {
  if (!kptfile || !config.members || formatOf(inventory) !== 'ResourceGroup') return;
  const description = kptfile.text('info', 'description');
  if (description) inventory.set(['spec', 'descriptor', 'description'], description);

  const path = ['spec', 'descriptor', 'revision'];
  const revision = kptfile.text('upstreamLock', 'git', 'commit') ?? kptfile.text('upstream', 'git', 'ref');
  if (revision === undefined) return;
  if (config.revision) inventory.set(path, revision);
  // Any other value was written by somebody else.
  else if (inventory.text(...path) === revision) inventory.prune(path);
}
