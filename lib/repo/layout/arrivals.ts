/** Finds the objects that some manifests put on a cluster, under the names that they have there. */
import type { Resource } from '../../krm';
import type { Variant } from '../../kube/deployment';
import type { Deployments } from './deployments';
import type { Layout } from './layout';

/** Manifests that are read together, and are evidence for each other. */
export interface Manifests {
  readonly layout: Layout;
  /** Less those that only look like objects, such as patches. */
  readonly objects: readonly Resource[];
  /** Whether a file is among them. A kustomization need state no kind, and then gives no item. */
  readonly holds: (path: string) => boolean;
}

export function manifestsOf(layout: Layout, items: readonly Resource[], holds: Manifests['holds']): Manifests {
  return { layout, holds, objects: items.filter((item) => layout.holdsObjects(item)) };
}

/**
 * The objects that the given kustomizations take from bases outside the manifests, as those kustomizations or the
 * overlays above them build them. Other builds of the same bases do not count.
 */
function fromOutsideBases({ layout, holds }: Manifests, deployments: Deployments): Variant[] {
  const { kustomizations } = layout;
  const given = kustomizations.among(holds);
  const roots = given.flatMap((each) => [
    ...kustomizations.rootsAt(each),
    ...kustomizations.rootsIncluding(each.folder),
  ]);
  const holders = new Set(roots.map(({ holder }) => holder));
  const paths = new Set(given.flatMap((each) => kustomizations.filesIncludedBy(each)));
  const outsiders = [...paths].flatMap((path) => layout.objectsIn(path) ?? []).filter((each) => !layout.isItem(each));
  return outsiders
    .flatMap((object) => deployments.builtOf(object))
    .filter(({ deployment: { build } }) => build && holders.has(build.holder));
}

/** Where a kustomization or a syncer takes the file, the file by itself is not what the cluster gets. */
export function variantsInCluster(object: Resource, deployments: Deployments): Variant[] {
  const applied = deployments.appliedOf(object);
  const synced = deployments.syncedOf(object);
  const all = synced.length > 0 ? [...applied.filter(({ deployment }) => deployment.build), ...synced] : applied;
  return all.filter(({ isDeleted }) => !isDeleted);
}

/** What a visible overlay or syncer deploys arrives, even if it comes from a hidden base. */
function isHidden({ resource, deployment: { build } }: Variant, layout: Layout): boolean {
  return layout.isHidden(resource) && (!build || layout.isHidden(build.holder));
}

/** All that the manifests put on a cluster: their own objects, then those that their kustomizations take from elsewhere. */
export function arrivalsFrom(manifests: Manifests, deployments: Deployments): Variant[] {
  const own = manifests.objects.flatMap((object) => variantsInCluster(object, deployments));
  return [...own, ...fromOutsideBases(manifests, deployments)].filter(
    (each) => !each.isDeleted && each.built.isDeployable && !isHidden(each, manifests.layout),
  );
}
