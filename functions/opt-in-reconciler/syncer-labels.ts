/** Some syncers label every object as they apply it, so the cluster gets a key that no file shows. */
import type { Resource } from '../../lib/krm';
import { directSendsAllLabels } from '../../lib/kube/config-connector/labels';
import type { Variant } from '../../lib/kube/deployment';
import { applierOf } from '../../lib/repo/kustomize/syncers';
import type { Deployments } from '../../lib/repo/layout/deployments';

interface SyncerLabel {
  readonly variant: Variant;
  /** The applier's name. */
  readonly syncer: string;
  readonly key: string;
}

/** Those that would fail the object under the direct controller. Only for the few such kinds are syncers searched for. */
export function refusedSyncerLabels(resource: Resource, deployments: Deployments): SyncerLabel[] {
  if (!directSendsAllLabels(resource)) return [];
  return [...deployments.builtOf(resource), ...deployments.syncedOf(resource)].flatMap((variant) => {
    const { build } = variant.deployment;
    const applier = build?.sync && !variant.isDeleted ? applierOf(build.holder) : undefined;
    return applier?.addedLabel === undefined ? [] : { variant, syncer: applier.name, key: applier.addedLabel };
  });
}
