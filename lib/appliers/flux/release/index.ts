/** The unit of a HelmRelease. */
import type { Resource } from '../../../krm';
import type { Handling, Keeping } from '../../applier';
import { handlingByMarker, isHook, keptByMarker, RESOURCE_POLICY, sparedByUninstall } from '../../helm/markers';
import type { Method, Unit } from '../../unit';
import { flux } from '..';
import { clusterOf, dependenciesOf, suspensionOf } from '../references';
import { pathInSource } from '../sources';
import { buildRelease, crdPolicyOf, isChartCrd, isRunOn } from './build';
import { releaseNamespaceOf, whyUninstalled } from './identity';

const CURES = {
  prune: `apply it with the annotation ${RESOURCE_POLICY}: keep`,
  deletion: `apply the objects with the annotation ${RESOURCE_POLICY}: keep`,
};

function keptAsCrd(object: Resource): Keeping | undefined {
  return isChartCrd(object) ? { reason: "it is in the chart's crds folder", isCertain: true } : undefined;
}

function handlingOf(holder: Resource, object: Resource): Handling | undefined {
  if (isChartCrd(object)) {
    if (crdPolicyOf(holder, 'upgrade') === 'CreateReplace') return undefined;
    return { way: 'never-updates', reason: 'its HelmRelease lacks upgrade.crds: CreateReplace' };
  }
  if (!isHook(object) || isRunOn('upgrade', holder, object)) return handlingByMarker(object);
  return { way: 'never-updates', reason: 'it is a hook that does not run on upgrades' };
}

/** By default a release keeps the method that it was installed with, which depends on the Flux of that day. */
function methodOf(holder: Resource): Method {
  const setting = holder.text('spec', 'upgrade', 'serverSideApply');
  if (setting === 'enabled') return 'server-side';
  return setting === 'disabled' ? 'client-side' : 'unknown';
}

function folderOf(holder: Resource): string | undefined {
  const isInGit = holder.text('spec', 'chart', 'spec', 'sourceRef', 'kind') === 'GitRepository';
  return isInGit ? pathInSource(holder.text('spec', 'chart', 'spec', 'chart') ?? '.') : undefined;
}

export function unitOfRelease(holder: Resource): Unit {
  const suspension = suspensionOf(holder);
  return {
    applier: flux,
    folder: folderOf(holder),
    cluster: clusterOf(holder),
    defaultNamespace: releaseNamespaceOf(holder),
    delay: suspension?.delay,
    dependencies: dependenciesOf(holder),
    keeps: (object) => keptAsCrd(object) ?? keptByMarker(object),
    orphans: suspension?.orphans,
    outlives: (object) => keptAsCrd(object) ?? sparedByUninstall(object),
    handlingOf: (_before, after) => handlingOf(holder, after),
    methodOf: () => methodOf(holder),
    cures: CURES,
    replaces: (earlier, facts) => whyUninstalled(earlier, holder, facts),
    build: (site) => buildRelease(holder, site),
  };
}
