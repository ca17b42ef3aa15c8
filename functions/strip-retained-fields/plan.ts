/** Works out what would end the fights over one object's fields in one of its deployments. */
import type { Variant } from '../../lib/kube/deployment';
import { whyNeeded } from '../../lib/kube/retention/claim';
import type { Unclaimed } from '../../lib/kube/retention/ineffective-evidence';
import { outermost, PathSet } from '../../lib/kube/retention/path-set';
import type { Claim, Deployed, Retention } from '../../lib/kube/retention/retention';
import type { Target } from '../../lib/kube/retention/target';
import { formatPath, startsWith } from '../../lib/yaml';
import { fieldsAtStake } from './at-stake';
import { type BeatenSwitch, beatenSwitches, BEYOND_SWITCH, isLeftToSwitch, switchesToTurnOn } from './switches';

/** A claim whose path is from the top of the item, also when that wraps the manifest. */
export interface Cure extends Claim {
  /** The path is the field to remove, or a switch of the item that makes its applier keep the field. */
  readonly action: 'remove' | 'switch';
}

export type Cures = readonly [Cure, ...Cure[]];

/** An owned field that stays, with a warning. */
type Kept =
  | { readonly code: 'kept-for-override' | 'kept-for-cluster'; readonly cure: Cure; readonly cluster: string }
  | { readonly code: 'kept-although-owned'; readonly cure: Cure; readonly reason: string };

export interface Plan {
  readonly variant: Variant;
  readonly cures: readonly Cure[];
  readonly kept: readonly Kept[];
  /** The fields that only seem to be owned, with their paths from the top of the item. */
  readonly unclaimed: readonly Unclaimed[];
  /** KubeFed's switches that an override makes useless. */
  readonly beaten: readonly BeatenSwitch[];
  /** What is only named, since no rule in force may strip it. */
  readonly atStake: readonly Cure[];
}

/** As in "spec.replicas, owned by HorizontalPodAutoscaler web (rule autoscaled-replicas)". */
export function describeCures(cures: Cures): string {
  const [{ owner, rule, action }] = cures;
  const paths = cures.map(({ path }) => formatPath(path)).join(', ');
  const relation = action === 'switch' ? ' off, which is needed for' : ', owned by';
  return `${paths}${relation} ${owner}${rule ? ` (rule ${rule.name})` : ''}`;
}

function removalOf(target: Target, claim: Claim): Cure {
  return { ...claim, path: [...target.root, ...claim.path], action: 'remove' };
}

/** Whether the manifest's value is wanted somewhere, or came from a snapshot. */
function isWanted(target: Target, claim: Claim): boolean {
  return (
    Boolean(claim.ifAbsent) || Boolean(claim.clusters) || target.retained().overlaps(removalOf(target, claim).path)
  );
}

/** A cluster in which nothing would take the place of a value that cannot be had again. */
function clusterWithoutOwner(retention: Retention, deployed: Deployed, { path, rule }: Claim): string | undefined {
  const { manifest, clusters } = deployed.target;
  if (rule?.hazard?.loss?.(manifest.get(...path)) === undefined) return undefined;
  const holdsIn = (cluster: string): boolean =>
    retention.assess(deployed, manifest, cluster).matches.some((match) => match.rule === rule);
  return clusters.find((cluster) => !holdsIn(cluster));
}

function reasonToKeep(retention: Retention, deployed: Deployed, claim: Claim): Kept | undefined {
  const { target } = deployed;
  const cure = removalOf(target, claim);
  if (claim.keptBecause !== undefined) return { code: 'kept-although-owned', cure, reason: claim.keptBecause };
  if (claim.rule && target.switchFor(claim.rule)) return { code: 'kept-although-owned', cure, reason: BEYOND_SWITCH };
  const [patching] = target.clustersPatching(claim.path);
  if (patching !== undefined) return { code: 'kept-for-override', cure, cluster: patching };
  const cluster = clusterWithoutOwner(retention, deployed, claim);
  return cluster === undefined ? undefined : { code: 'kept-for-cluster', cure, cluster };
}

/** A dormant rule only names its fields, and what one built-in rule needs no other may strip. */
function isToBeCured(claim: Claim, needed: PathSet): boolean {
  if (!claim.rule || claim.keptBecause !== undefined) return true;
  return !claim.dormant && !needed.overlaps(claim.path);
}

export function plan(retention: Retention, variant: Variant): Plan {
  const deployed = retention.asDeployed(variant);
  const { target } = deployed;
  const { matches, claims } = retention.assess(deployed);
  const unclaimed = retention.unclaimed(deployed).map((each) => ({ ...each, path: [...target.root, ...each.path] }));
  const beaten = beatenSwitches(retention, target, matches);
  // Most objects have no owned field.
  const mayBeOwned = claims.length > 0 || target.wrapper !== undefined || matches.some(({ needs }) => needs.length > 0);
  if (!mayBeOwned) return { variant, cures: [], kept: [], unclaimed, beaten, atStake: [] };

  const kept: Kept[] = [];
  const needed = new PathSet(claims.flatMap((claim) => (claim.needed === undefined ? [] : [claim.path])));
  const toBeCured = claims.filter((claim) => isToBeCured(claim, needed));
  const cures = retention.wrapperClaims(deployed).map((claim): Cure => ({ ...claim, action: 'remove' }));
  for (const claim of outermost(toBeCured.filter((each) => !isWanted(target, each)))) {
    // Where the applier has a switch for a field, the manifest's value serves at creation, and stays.
    if (isLeftToSwitch(target, claim)) continue;
    const reason = reasonToKeep(retention, deployed, claim);
    if (reason) kept.push(reason);
    else cures.push(removalOf(target, claim.rule ? claim : { ...claim, needed: whyNeeded(matches, claim.path) }));
  }
  const atStake = matches
    .flatMap((match) => fieldsAtStake(target, match))
    .filter((claim) => !isWanted(target, claim) && !toBeCured.some(({ path }) => startsWith(claim.path, path)))
    .map((claim) => removalOf(target, claim));
  return { variant, cures: cures.concat(switchesToTurnOn(target, matches)), kept, unclaimed, beaten, atStake };
}
