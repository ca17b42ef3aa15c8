/** The values that Flux reads from ConfigMaps and Secrets. */
import type { Resource } from '../../krm';
import { isCiphertext, isEncrypted } from '../../kube/sops';
import { entriesOf, textOf } from '../../yaml';

/** Whether its values have to be kept out of builds. */
export function isConfidential(store: Resource): boolean {
  return store.kind === 'Secret' || isEncrypted(store);
}

/** By their keys, and decoded. What is encrypted stays so. */
export function valuesIn(store: Resource): Map<string, string> {
  const textsAt = (field: string): [string, string][] =>
    entriesOf(store.nodeAt(field)).map(([key, value]) => [key, textOf(value) ?? '']);
  if (store.kind !== 'Secret') return new Map(textsAt('data'));

  const decode = (text: string): string => (isCiphertext(text) ? text : Buffer.from(text, 'base64').toString());
  const decoded = textsAt('data').map(([key, text]): [string, string] => [key, decode(text)]);
  return new Map([...decoded, ...textsAt('stringData')]);
}
