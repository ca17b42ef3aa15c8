/** Works out what to remove from one object, and what has to stay although a controller owns it. */
import type { Report, Resource } from '../../lib/krm';
import { injectedCaBundle, injectorOf, isPlaceholder } from '../../lib/kube/retention/ca-bundle';
import { annotationsIn, patchesOf, placedClusters, retainsReplicas } from '../../lib/kube/retention/federation';
import { outermost, PathSet } from '../../lib/kube/retention/path-set';
import { type Claim, pathInResource, type Retention, type Target } from '../../lib/kube/retention/retention';
import { autoscaledReplicas } from '../../lib/kube/retention/rules';
import { formatPath, pointerTokens } from '../../lib/yaml';

/** A claim whose path is from the resource, not from a wrapper's template. */
export type Removal = Claim;

export interface Plan {
  readonly removals: readonly Removal[];
  readonly isWrapper: boolean;
  /** The autoscaler for which a wrapper has to be told to retain replicas. */
  readonly autoscaler?: string | undefined;
}

/** Why a field of a wrapper's template has to stay, if it does. */
function obstacle({ resource, manifest, retained }: Target, { path, rule }: Claim): string | undefined {
  // Removing a list element moves the ones after it, so any patch inside that list is affected.
  const affected = new PathSet([typeof path.at(-1) === 'number' ? path.slice(0, -1) : path]);
  const patch = patchesOf(resource).find(
    (each) => !retained().covers(each.path) && affected.covers(pointerTokens(each.pointer)),
  );
  if (patch)
    return `the override for cluster "${patch.cluster}" patches it and could fail without it; remove that patch to have it stripped`;
  if (rule !== injectedCaBundle || isPlaceholder(manifest.get(...path))) return undefined;
  const uninjected = placedClusters(resource).find(
    (cluster) => !injectorOf(manifest.kind, annotationsIn(resource, cluster)),
  );
  return uninjected && `nothing injects it in cluster "${uninjected}"; add the annotation there to have it stripped`;
}

function planWrapper(retention: Retention, target: Target, claims: readonly Claim[], report: Report): Plan {
  const { resource } = target;
  // The template's count is the size at creation, and KubeFed has its own switch for the rest.
  const replicas = claims.filter(({ rule }) => rule === autoscaledReplicas);
  const sizes = new PathSet(replicas.map(({ path }) => path));
  const inTemplate = claims.flatMap((claim) => {
    if (sizes.covers(claim.path)) return [];
    const path = pathInResource(target, claim.path);
    const reason = obstacle(target, claim);
    if (reason === undefined) return { ...claim, path };
    report.warning(`kept ${formatPath(path)}, although it is owned by ${claim.owner}: ${reason}.`, resource, path);
    return [];
  });
  return {
    removals: [...retention.wrapperClaims(target), ...inTemplate],
    isWrapper: true,
    autoscaler: retainsReplicas(resource) ? undefined : retention.ownerUnder(autoscaledReplicas, target),
  };
}

export function plan(retention: Retention, resource: Resource, report: Report): Plan | undefined {
  const target = retention.target(resource);
  const claims = outermost(
    retention
      .claims(target, target.manifest)
      // With either option the manifest's value is wanted somewhere.
      .filter(
        ({ path, ifAbsent, clusters }) =>
          !ifAbsent && !clusters && !target.retained().overlaps(pathInResource(target, path)),
      ),
  );
  if (target.isWrapper) return planWrapper(retention, target, claims, report);
  return claims.length > 0 ? { removals: claims, isWrapper: false } : undefined;
}
