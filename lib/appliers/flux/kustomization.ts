/** The unit of a Flux Kustomization. */
import type { Resource } from '../../krm';
import { isTrue } from '../../yaml';
import type { Handling, Keeping } from '../applier';
import type { Unit } from '../unit';
import { flux } from '.';
import { buildKustomization, folderOf } from './kustomization-build';
import { forcedByMarker, handlingByMarker, keptByMarker, KUSTOMIZE } from './markers';
import { clusterOf, dependenciesOf, suspensionOf } from './references';

const CURES = {
  prune: `apply it with the annotation ${KUSTOMIZE}/prune: disabled`,
  deletion: 'apply the Kustomization with deletionPolicy: Orphan',
};

const FORCED: Handling = { way: 'recreates-if-refused', reason: 'its Kustomization has force: true' };

function unprunedBy(holder: Resource): Keeping | undefined {
  const prune = holder.boolean(['spec', 'prune']);
  if (prune === true) return undefined;
  // The field is required, so if it is not here, a patch or a variable that git does not show must set it.
  if (prune === undefined) return { reason: 'its Kustomization does not say prune: true', isCertain: false };
  return { reason: 'pruning is off', isCertain: true };
}

function orphanedBy(holder: Resource): Keeping | undefined {
  const policy = holder.text('spec', 'deletionPolicy');
  if (policy === 'Orphan') return { reason: 'its Kustomization has deletionPolicy: Orphan', isCertain: true };
  return policy === 'Delete' || policy === 'WaitForTermination' ? undefined : unprunedBy(holder);
}

export function unitOfKustomization(holder: Resource): Unit {
  const suspension = suspensionOf(holder);
  const unpruned = unprunedBy(holder);
  const forced = isTrue(holder.nodeAt('spec', 'force')) ? FORCED : undefined;
  return {
    applier: flux,
    folder: folderOf(holder),
    cluster: clusterOf(holder),
    defaultNamespace: '',
    delay: suspension?.delay,
    dependencies: dependenciesOf(holder),
    keeps: (object) => (unpruned?.isCertain ? unpruned : (keptByMarker(object) ?? unpruned)),
    orphans: suspension?.orphans ?? orphanedBy(holder),
    outlives: keptByMarker,
    // The force marker counts on the live object too.
    handlingOf: (before, after) => handlingByMarker(after) ?? forcedByMarker(before) ?? forced,
    methodOf: () => 'server-side',
    cures: CURES,
    build: (site) => buildKustomization(holder, site),
  };
}
