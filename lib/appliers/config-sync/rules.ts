/** What a RootSync or a RepoSync deletes. */
import type { Resource } from '../../krm';
import { carries, describeProtection, KEEP, type Protection } from '../../kube/inventory/pruning';
import type { Keeping } from '../applier';
import type { Builds, Rules } from '../unit';
import { configSync } from '.';
import { handlingOf, isNamespace, keeps } from './markers';
import { CONFIG_SYNC, impliesNamespaces } from './settings';

const PROPAGATION: Protection = { key: `${CONFIG_SYNC}/deletion-propagation-policy`, value: 'Foreground' };

/** It compares with what it has in memory, so a reconciler that is restarted goes ahead. */
const REFUSAL: Keeping = {
  reason: 'Config Sync refuses a commit that deletes all of its Namespaces (KNV2006)',
  isCertain: false,
};
const STILL_IN_USE: Keeping = { reason: 'other objects of the sync are still in it', isCertain: true };

interface Namespaces {
  readonly implied: ReadonlySet<string>;
  readonly areAllDeleted: boolean;
}

function namespacesIn({ before, after }: Builds, sync: Resource): Namespaces {
  const implied = new Set(impliesNamespaces(sync) ? after.flatMap(({ namespace }) => namespace || []) : []);
  const earlier = before.filter(isNamespace);
  const areAllDeleted =
    earlier.length > 1 && !after.some(isNamespace) && !earlier.some(({ name }) => implied.has(name));
  return { implied, areAllDeleted };
}

export function rulesOf(sync: Resource): Rules {
  const known = new WeakMap<Builds, Namespaces>();
  const propagation = describeProtection(PROPAGATION);
  return {
    applier: configSync,
    keeps(object, builds) {
      const namespaces = known.get(builds) ?? namespacesIn(builds, sync);
      known.set(builds, namespaces);
      if (isNamespace(object) && namespaces.implied.has(object.name)) return STILL_IN_USE;
      return keeps(object) ?? (namespaces.areAllDeleted ? REFUSAL : undefined);
    },
    orphans: carries(sync, PROPAGATION)
      ? undefined
      : { reason: `its ${sync.kind} does not carry ${propagation}`, isCertain: true },
    outlives: keeps,
    // The commit that adds a marker is still applied, since that is how the marker gets there.
    handlingOf: (before, after) => handlingOf(before) && handlingOf(after),
    methodOf: () => 'server-side',
    cures: {
      prune: `sync it with the annotation ${describeProtection(KEEP)}`,
      deletion: `apply the ${sync.kind} without the annotation ${propagation}`,
    },
  };
}
