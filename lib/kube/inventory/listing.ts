/** Reads the members that an inventory names. A Kptfile's inventory block has no room for any. */
import type { Resource } from '../../krm';
import { entriesOf, isAbsent, textIn } from '../../yaml';
import type { ObjectId } from '../object-id';
import { decodeKey } from './configmap-keys';
import { formatOf } from './inventory';

/** One that `kpt live init` has made does not. */
export function listsMembers(inventory: Resource): boolean {
  return !isAbsent(
    formatOf(inventory) === 'ConfigMap' ? inventory.nodeAt('data') : inventory.nodeAt('spec', 'resources'),
  );
}

export function listedMembers(inventory: Resource): ObjectId[] {
  if (formatOf(inventory) === 'ConfigMap')
    return entriesOf(inventory.nodeAt('data')).flatMap(([key]) => decodeKey(key) ?? []);
  return inventory.list('spec', 'resources').map((entry) => {
    const read = (key: string): string => textIn(entry, key) ?? '';
    return { group: read('group'), kind: read('kind'), namespace: read('namespace'), name: read('name') };
  });
}
