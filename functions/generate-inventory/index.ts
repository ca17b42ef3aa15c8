import { settings as schema } from '../../generated/generate-inventory';
import { ANNOTATIONS, count, LOCAL_CONFIG, type Resource } from '../../lib/krm';
import { defineFunction } from '../../lib/sdk';
import {
  formatOf,
  holdsInventory,
  identityOf,
  INVENTORY_FILES,
  rootInventories,
  rootKptfile,
} from '../../lib/kube/inventory/inventory';
import { listedMembers } from '../../lib/kube/inventory/listing';
import { findMembers, type Member } from '../../lib/kube/inventory/members';
import { OWNING_INVENTORY } from '../../lib/kube/keys';
import { settleIdentity } from './identity';
import { warnIfLeftBehind } from './left-behind';
import { writeDescriptor, writeMembers } from './listing';
import { messages, type Run } from './messages';
import { warnAboutSize } from './size';
import { previewPruning, warnAboutGuesses, warnAboutMembers } from './warnings';

function describeInventory(inventory: Resource): string {
  return `${inventory.file} (${inventory.isKptfile ? 'its inventory block' : inventory.toString()})`;
}

function existingInventory({ items, settings: { format: wanted } }: Run): Resource | undefined {
  const all = rootInventories(items);
  const [inventory, second] = all;
  if (second) {
    const inventories = all.map(describeInventory).join(', ');
    throw messages.failure('several-inventories', { resource: second, amount: all.length, inventories });
  }
  if (!inventory || wanted === undefined || wanted === formatOf(inventory)) return inventory;
  throw messages.failure('other-inventory-format', {
    resource: inventory,
    wanted,
    holder: inventory.file,
    format: inventory.isKptfile ? 'Kptfile block' : inventory.kind,
  });
}

function createInventory({ settings, add, report }: Run): Resource {
  if (settings.format !== 'ConfigMap') {
    return add({ apiVersion: 'kpt.dev/v1alpha1', kind: 'ResourceGroup' }, INVENTORY_FILES.ResourceGroup);
  }
  const resource = add({ apiVersion: 'v1', kind: 'ConfigMap' }, INVENTORY_FILES.ConfigMap);
  report('configmap-inventory', { resource });
  return resource;
}

function stampOwner({ report, isSpared }: Run, members: readonly Member[], id: string): void {
  const field = [...ANNOTATIONS, OWNING_INVENTORY];
  for (const { resource } of members.filter((member) => !isSpared(member.resource))) {
    const owner = resource.text(...field);
    if (!owner) resource.set(field, id);
    else if (owner !== id) report('other-inventory', { resource, field, owner, id });
  }
}

export default defineFunction({
  name: 'generate-inventory',
  settings: schema,
  messages: messages.table,
  stage: 'inventory',
  rootOnly: true,
  maintains: (item) => holdsInventory(item) && item.location.package === '.',
  needsWholePackage: true,
  run(run) {
    const { items, input, settings, caller, layout, report } = run;
    if (caller.kustomize) throw messages.failure('inventory-under-kustomize');
    if (input.length === 0) throw messages.failure('no-items');

    const inventory = existingInventory(run) ?? createInventory(run);
    const members = findMembers(input, settings, layout);
    if (run.isSpared(inventory)) throw messages.failure('inventory-not-editable', { resource: inventory });
    const isNew = settleIdentity(run, inventory, members);
    // Without the annotation Config Sync refuses the repository. A ConfigMap with it would not be found.
    if (formatOf(inventory) === 'ResourceGroup') inventory.set([...ANNOTATIONS, LOCAL_CONFIG], 'true');

    const { name, namespace, id } = identityOf(inventory);
    const listed = isNew ? [] : listedMembers(inventory);
    const total = writeMembers(run, inventory, members);
    writeDescriptor(inventory, rootKptfile(items), settings);
    if (settings.stampOwner) stampOwner(run, members, id);

    // A wrong guess matters only where the members are written down.
    if (settings.members && !inventory.isKptfile) warnAboutGuesses(run, members);
    warnAboutMembers(run, members);
    warnAboutSize(run, inventory, members);
    warnIfLeftBehind(run, inventory, listed, members);
    previewPruning(run, inventory, listed, members);
    report('inventory-covers', { namespace, name, objects: count(total, 'object') });
  },
});
