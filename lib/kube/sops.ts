/** SOPS leaves keys readable and encrypts some or all values. Its MAC covers every value of every document, in order. */
import { byText, isTransient, type Resource } from '../krm';
import { entriesOf, itemsOf, type Node, textIn } from '../yaml';

export const SOPS_METADATA = 'sops';

export function isEncrypted({ enclosingList, node }: Resource): boolean {
  return textIn(enclosingList ?? node, SOPS_METADATA, 'mac') !== undefined;
}

export function isCiphertext(value: string): boolean {
  return value.startsWith('ENC[');
}

/** Whether nobody without the key can tell which object this is. */
export function hasEncryptedIdentity(resource: Resource): boolean {
  const { apiVersion, kind, name, namespace } = resource;
  return isCiphertext(kind) || isCiphertext(name) || isCiphertext(namespace) || isCiphertext(apiVersion);
}

function hasSortedKeys(node: Node): boolean {
  const entries = entriesOf(node).filter(
    ([key, value]) => key !== SOPS_METADATA && !isOnlyTheOrchestrators(key, value),
  );
  const inOrder = entries.every(([key], position) => byText(entries[position - 1]?.[0] ?? '', key) <= 0);
  return inOrder && entries.every(([, value]) => hasSortedKeys(value)) && itemsOf(node).every(hasSortedKeys);
}

function isOnlyTheOrchestrators(key: string, value: Node): boolean {
  return isTransient(key) || (key === 'annotations' && entriesOf(value).every(([each]) => isTransient(each)));
}

/** kpt writes every JSON file back with its keys sorted, whatever the functions do, and the MAC then no longer fits. */
export function wouldBeBrokenByKpt(resource: Resource): boolean {
  return isEncrypted(resource) && resource.isInJsonFile && !hasSortedKeys(resource.node);
}
