/** The unit of an ApplicationSet. Its objects are Applications, each of which is a unit too. */
import type { Resource } from '../../../krm';
import type { Keeping } from '../../applier';
import type { Unit } from '../../unit';
import { argoCd } from '..';
import { PRESERVE } from '../application/unit';
import { applicationsOf } from './applications';

function keptByPolicy(set: Resource): Keeping | undefined {
  const policy = set.text('spec', 'syncPolicy', 'applicationsSync');
  if (policy !== 'create-only' && policy !== 'create-update') return undefined;
  return { reason: `its ApplicationSet has applicationsSync: ${policy}, if Argo CD allows that`, isCertain: false };
}

export function unitOfApplicationSet(set: Resource): Unit {
  return {
    applier: argoCd,
    folder: undefined,
    cluster: undefined,
    defaultNamespace: set.namespace,
    delay: undefined,
    dependencies: [],
    keeps: () => keptByPolicy(set),
    // It owns its Applications, so Kubernetes deletes them with it.
    orphans: undefined,
    outlives: () => undefined,
    handlingOf: () => undefined,
    methodOf: () => 'client-side',
    cures: { prune: PRESERVE, deletion: PRESERVE },
    build: (site) => Promise.resolve().then(() => applicationsOf(set, site)),
  };
}
