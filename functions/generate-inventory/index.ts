import { type Config, settings } from '../../generated/generate-inventory';
import {
  ANNOTATIONS,
  type Context,
  count,
  defineFunction,
  InputError,
  LOCAL_CONFIG,
  type Resource,
} from '../../lib/krm';
import { formatOf, identityOf, rootInventories, rootKptfile } from '../../lib/kube/inventory/inventory';
import { findMembers, type Member } from '../../lib/kube/inventory/members';
import { OWNING_INVENTORY } from '../../lib/kube/keys';
import { settleIdentity } from './identity';
import { listedMembers, writeDescriptor, writeMembers } from './listing';
import { previewPruning, warnAboutMembers, warnAboutSize } from './warnings';

function existingInventory({ items, config }: Context<Config>): Resource | undefined {
  const [inventory, ...others] = rootInventories(items);
  if (!inventory) return undefined;
  if (others.length > 0) {
    const all = [inventory, ...others].map(
      (each) => `${each.file} (${each.isKptfile ? 'its inventory block' : each.toString()})`,
    );
    throw new InputError(
      `the root package has ${all.length} inventories: ${all.join(', ')}. Keep the one that is on the cluster ("kubectl get resourcegroups -A" shows it) and delete the rest; if none is, keep any one.`,
      others[0],
    );
  }
  const format = formatOf(inventory);
  if (config.format !== undefined && config.format !== format) {
    const advice =
      config.format === 'ResourceGroup'
        ? 'Run "kpt live migrate", which converts the live inventory too, or remove the setting.'
        : 'Remove the setting; "kpt live migrate" converts only to a ResourceGroup.';
    throw new InputError(
      `format is ${config.format}, but the inventory in ${inventory.file} is a ${format === 'Kptfile' ? 'Kptfile block' : String(format)}. Converting only the file would orphan what the live inventory lists. ${advice}`,
      inventory,
    );
  }
  return inventory;
}

function createInventory({ config, add, report }: Context<Config>): Resource {
  if (config.format !== 'ConfigMap')
    return add({ apiVersion: 'kpt.dev/v1alpha1', kind: 'ResourceGroup' }, 'resourcegroup.yaml');
  const inventory = add({ apiVersion: 'v1', kind: 'ConfigMap' }, 'inventory-template.yaml');
  report.warning(
    'kpt and Config Sync refuse a package with a ConfigMap inventory; it is for other cli-utils appliers.',
    inventory,
  );
  return inventory;
}

function stampOwner({ report }: Context<Config>, members: readonly Member[], id: string): void {
  const path = [...ANNOTATIONS, OWNING_INVENTORY];
  for (const { resource } of members) {
    const owner = resource.text(...path);
    if (!owner) resource.set(path, id);
    else if (owner !== id) {
      report.warning(
        `stamped for the inventory "${owner}", which is kept; remove the annotation to stamp it for "${id}".`,
        resource,
        path,
      );
    }
  }
}

export default defineFunction({
  settings,
  needsWholePackage: 'it would add a second inventory or list too few members',
  run(context) {
    const { items, config, caller, report } = context;
    if (caller.kustomize) {
      throw new InputError(
        'kustomize drops local-config objects and renames others after functions have run, so no true inventory can be made here. Run generate-inventory on the built output instead.',
      );
    }
    if (items.length === 0)
      throw new InputError(
        'the input has no items, so selectors may have hidden the package; remove them from this step.',
      );

    const existing = existingInventory(context);
    const inventory = existing ?? createInventory(context);
    const members = findMembers(items, config);
    const isNew = settleIdentity(context, inventory, members);
    // Without the annotation Config Sync refuses the repository. A ConfigMap with it would not be found.
    if (formatOf(inventory) === 'ResourceGroup') inventory.set([...ANNOTATIONS, LOCAL_CONFIG], 'true');

    const { name, namespace, id } = identityOf(inventory);
    const listed = isNew ? [] : listedMembers(inventory);
    const total = writeMembers(context, inventory, members);
    writeDescriptor(inventory, rootKptfile(items), config);
    if (config.stampOwner) stampOwner(context, members, id);

    warnAboutMembers(context, members, config.members && !inventory.isKptfile);
    warnAboutSize(context, inventory, members);
    previewPruning(context, inventory, listed, members);
    report.summary(`Inventory ${namespace}/${name} covers ${count(total, 'object')}.`);
  },
});
