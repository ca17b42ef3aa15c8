/** The three forms that an inventory takes. */
import { ANNOTATIONS, info, LABELS, type Resource, shellCommand } from '../../krm';
import { SEQUENCE_INDENT } from '../../krm/annotations';
import type { Caller } from '../../krm/caller';
import { Mapping, type Path } from '../../yaml';
import { INVENTORY_ID } from '../keys';

export type InventoryFormat = 'ResourceGroup' | 'ConfigMap' | 'Kptfile';

/** The file that a new inventory gets, beside the Kptfile. */
export const INVENTORY_FILES = { ResourceGroup: 'resourcegroup.yaml', ConfigMap: 'inventory-template.yaml' };

export interface Identity {
  readonly name: string;
  readonly namespace: string;
  readonly id: string;
}

export function formatOf(resource: Resource): InventoryFormat | undefined {
  if (resource.is('kpt.dev', 'ResourceGroup')) return 'ResourceGroup';
  if (resource.isKptfile) {
    const block = resource.nodeAt('inventory');
    return block instanceof Mapping && block.size > 0 ? 'Kptfile' : undefined;
  }
  // Appliers drop a local-config ConfigMap before they look for an inventory.
  const isTemplate = resource.is('', 'ConfigMap') && resource.label(INVENTORY_ID) !== undefined;
  return isTemplate && !resource.isLocalConfig ? 'ConfigMap' : undefined;
}

export function holdsInventory(resource: Resource): boolean {
  return formatOf(resource) !== undefined;
}

/** The root package's inventories. More than one is a fault. */
export function rootInventories(items: readonly Resource[]): Resource[] {
  return items.filter((item) => holdsInventory(item) && item.location.package === '.');
}

export function rootKptfile(items: readonly Resource[]): Resource | undefined {
  return items.find((item) => item.isKptfile && item.location.package === '.');
}

/** Where the labels of the object on the cluster come from: for a Kptfile, its inventory block. */
export function labelPath(resource: Resource, key: string): Path {
  return resource.isKptfile ? ['inventory', 'labels', key] : [...LABELS, key];
}

export function annotationPath(resource: Resource, key: string): Path {
  return resource.isKptfile ? ['inventory', 'annotations', key] : [...ANNOTATIONS, key];
}

export function identityPath(inventory: Resource, part: keyof Identity): Path {
  if (inventory.isKptfile) return ['inventory', part === 'id' ? 'inventoryID' : part];
  return part === 'id' ? [...LABELS, INVENTORY_ID] : ['metadata', part];
}

/** Parts that are missing read as ''. */
export function identityOf(inventory: Resource): Identity {
  const read = (part: keyof Identity): string => inventory.text(...identityPath(inventory, part)) ?? '';
  return { name: read('name'), namespace: read('namespace'), id: read('id') };
}

/** Whether one cluster would take two inventories for the same. */
export function collide(a: Identity, b: Identity): boolean {
  const shareId = a.id !== '' && a.id === b.id;
  const shareName = a.name !== '' && a.name === b.name && a.namespace === b.namespace;
  return shareId || shareName;
}

/** kpt copies an inventory's metadata to the cluster only when it creates it, so a later change needs kubectl. */
export const LIVE_INVENTORY_MESSAGES = {
  'update-live-inventory': info(
    "an apply does not update an inventory's metadata. If this one is on the cluster, run: {command}",
  ),
};

/** Under kpt an earlier step may have made it. kpt notes the indentation of each object that it has read from a file. */
export function mayBeLive(inventory: Resource, { isKpt }: Caller): boolean {
  return isKpt ? inventory.annotation(SEQUENCE_INDENT) !== undefined : !inventory.isNew;
}

/** Without a value, the command takes the key off. */
export function liveUpdateCommand(
  inventory: Resource,
  verb: 'label' | 'annotate',
  key: string,
  value?: string,
): string {
  const { name, namespace } = identityOf(inventory);
  return shellCommand([
    'kubectl',
    verb,
    `${formatOf(inventory) === 'ConfigMap' ? 'configmap' : 'resourcegroup.kpt.dev'}/${name}`,
    ...(namespace === '' ? [] : [`--namespace=${namespace}`]),
    ...(value === undefined ? [`${key}-`] : [`${key}=${value}`, '--overwrite']),
  ]);
}
