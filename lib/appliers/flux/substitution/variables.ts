/** The variables of a Kustomization's `postBuild`. */
import type { Resource } from '../../../krm';
import { entriesOf, textOf } from '../../../yaml';
import type { Site } from '../../site';
import { findStores, isConfidential, valuesIn } from '../stored-values';

export interface Variables {
  readonly values: ReadonlyMap<string, string>;
  /** Whether the cluster may have others, in an object that the repository does not show. */
  readonly mayLackSome: boolean;
}

/** Undefined if Flux substitutes nothing. With no variable at all it does not even fill in defaults. */
export async function findVariables(site: Site, holder: Resource): Promise<Variables | undefined> {
  const values = new Map<string, string>();
  let mayLackSome = false;
  const entries = holder.list('spec', 'postBuild', 'substituteFrom');
  for (const { store } of await findStores(site, entries, holder.namespace)) {
    if (!store) {
      mayLackSome = true;
      continue;
    }
    for (const [name, value] of valuesIn(store)) {
      // An empty value is no secret, and has to give way to a default.
      values.set(name, isConfidential(store) && value !== '' ? site.standIn(name, value) : value);
    }
  }
  for (const [name, value] of entriesOf(holder.nodeAt('spec', 'postBuild', 'substitute'))) {
    values.set(name, textOf(value) ?? '');
  }
  const isAlways = holder.text('spec', 'postBuild', 'substituteStrategy') === 'Always';
  return values.size > 0 || mayLackSome || isAlways ? { values, mayLackSome } : undefined;
}
