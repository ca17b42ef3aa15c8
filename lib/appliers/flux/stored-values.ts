/** The values that Flux reads from ConfigMaps and Secrets. */
import type { Resource } from '../../krm';
import type { ObjectId } from '../../kube/object-id';
import { isCiphertext, isEncrypted } from '../../kube/sops';
import { child, entriesOf, isTrue, type Node, textOf } from '../../yaml';
import type { Site } from '../site';
import { referredTo } from './references';

/** An entry of `valuesFrom` or `substituteFrom`, and the object that it names. */
export interface Reference {
  readonly entry: Node;
  readonly id: ObjectId;
  readonly store: Resource | undefined;
}

/** They are all in their holder's namespace. */
export async function findStores(site: Site, entries: readonly Node[], namespace: string): Promise<Reference[]> {
  const references: Reference[] = [];
  for (const entry of entries) {
    const id = { ...referredTo(entry, '', ''), namespace };
    references.push({ entry, id, store: await site.find(id) });
  }
  const lacking = references.filter(({ entry, store }) => !store && !isTrue(child(entry, 'optional')));
  site.report({ lacking: lacking.map(({ id }) => id) });
  return references;
}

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
