/** The owned fields that need a hand-over although this run does not strip them. */
import { wasCommittedWith } from '../../functions/strip-retained-fields/running';
import { referencesTo } from '../../functions/strip-retained-fields/verdict';
import type { Matcher } from '../../lib/krm';
import type { Variant } from '../../lib/kube/deployment';
import { pairPath } from '../../lib/kube/pairing';
import { type Claim, hazardOf } from '../../lib/kube/retention/claim';
import { hazardOfLosing } from '../../lib/kube/retention/handover';
import { outermost } from '../../lib/kube/retention/path-set';
import { Retention } from '../../lib/kube/retention/retention';
import { arrivalsFrom, manifestsOf } from '../../lib/repo/layout/arrivals';
import { isAbsent } from '../../lib/yaml';
import type { Cluster } from './cluster';
import { Reason, type Run } from './messages';

/** With their paths in the manifest, which may lack them. Without a live object, git tells which it has just lost. */
function ownedFields(run: Run, cluster: Cluster, retention: Retention, variant: Variant): readonly Claim[] {
  const { resource, built } = variant;
  const owners = retention.ownersOf(variant);
  if (owners.target.template) return [];
  const candidates = cluster.candidatesFor(run, variant);
  const ofLive = candidates.flatMap((live) =>
    owners.claims(live).flatMap((claim) => {
      const path = pairPath(claim.path, live.node, built.node);
      return typeof path !== 'string' && hazardOfLosing(live.nodeAt(...claim.path), claim) ? { ...claim, path } : [];
    }),
  );
  const wasCommitted = (claim: Claim): boolean =>
    Boolean(hazardOf(claim) && wasCommittedWith(run, resource, claim.path));
  const claims = candidates.length > 0 ? ofLive : owners.byRules().filter(wasCommitted);
  return outermost(claims.filter(({ dormant, need }) => !dormant && !need));
}

/** Those that a manifest has lost already, those that an overlay sets, and those in a base that was not given. */
export function prepareOtherFields(run: Run, cluster: Cluster, isGiven: Matcher): void {
  const { layout, targets, caller, deployments, settings, items, isSelected } = run;
  const retention = new Retention(settings, items);
  const isAskedAbout = ({ resource, deployment: { build } }: Variant): boolean =>
    isSelected(resource) && (isGiven(resource) || (build !== undefined && isGiven(build.holder)));
  const arrivals = arrivalsFrom(manifestsOf(layout, targets, caller.holds ?? (() => false)), deployments);
  if (items.some((item) => item.isDeployable && isGiven(item)) || arrivals.some(isAskedAbout))
    cluster.hasManifests = true;

  for (const variant of arrivals.filter(isAskedAbout)) {
    const { resource, built } = variant;
    for (const claim of ownedFields(run, cluster, retention, variant)) {
      const { path } = claim;
      if (referencesTo(path, variant).at(-1)?.effect === 'sets') {
        cluster.prepare(run, variant, path, { isInGit: true });
      } else if (isAbsent(built.nodeAt(...path))) {
        const isInGit = !resource.nodeAt(...path) && wasCommittedWith(run, resource, path) === true;
        cluster.prepare(run, variant, path, { isInGit });
      } else if (!isGiven(resource) && hazardOfLosing(resource.nodeAt(...path), claim)) {
        cluster.refuse(run, variant, path, Reason.InBase);
      }
    }
  }
}
