/** Works out what to remove from one object, and what has to stay although a controller owns it. */
import { outermost } from '../../lib/kube/retention/path-set';
import type { Claim, Retention } from '../../lib/kube/retention/retention';
import type { Match } from '../../lib/kube/retention/rule-set';
import type { Target } from '../../lib/kube/retention/target';
import { formatPath, isTrue, type Path } from '../../lib/yaml';
import type { Run } from './messages';

/** A claim whose path is from the top of the item, also when that wraps the manifest. */
export type Removal = Claim;

/** A setting of the item that makes its applier keep a field. */
export interface Switch {
  readonly path: Path;
  readonly owner: string;
}

export interface Plan {
  readonly target: Target;
  readonly removals: readonly Removal[];
  /** Those that are off and should be on. */
  readonly switches: readonly Switch[];
}

/** As in "spec.replicas, owned by HorizontalPodAutoscaler web (rule autoscaled-replicas)". */
export function describe(removals: readonly [Removal, ...Removal[]]): string {
  const [{ owner, rule }] = removals;
  const paths = removals.map(({ path }) => formatPath(path)).join(', ');
  return `${paths}, owned by ${owner}${rule ? ` (rule ${rule.name})` : ''}`;
}

function inResource(target: Target, claim: Claim): Removal {
  return { ...claim, path: [...target.root, ...claim.path] };
}

/** Whether the manifest's value is wanted somewhere, or came from a snapshot. */
function isWanted(target: Target, claim: Claim): boolean {
  return (
    Boolean(claim.ifAbsent) || Boolean(claim.clusters) || target.retained().overlaps(inResource(target, claim).path)
  );
}

/** A cluster in which nothing would take the place of a value that cannot be had again. */
function clusterWithoutOwner(retention: Retention, target: Target, { path, rule }: Claim): string | undefined {
  if (rule?.hazard?.loss?.(target.manifest.get(...path)) === undefined) return undefined;
  const holdsIn = (cluster: string): boolean =>
    retention.matches(target, target.manifest, cluster).some((match) => match.rule === rule);
  return target.clusters.find((cluster) => !holdsIn(cluster));
}

/** Says why not, if the field has to stay. */
function mayGo({ report }: Run, retention: Retention, target: Target, claim: Claim): boolean {
  const patching = target.clusterPatching(claim.path);
  const cluster = patching ?? clusterWithoutOwner(retention, target, claim);
  if (cluster === undefined) return true;
  const removal = inResource(target, claim);
  const details = { resource: target.resource, field: removal.path, fields: describe([removal]), cluster };
  report(patching === undefined ? 'kept-for-cluster' : 'kept-for-override', details);
  return false;
}

function switchesToTurnOn(target: Target, matches: readonly Match[]): Switch[] {
  return matches.flatMap(({ rule, owner }) => {
    const path = target.switchFor(rule);
    return path && !isTrue(target.resource.get(...path)) ? { path, owner } : [];
  });
}

export function plan(run: Run, retention: Retention, target: Target): Plan {
  const claims = outermost(retention.claims(target).filter((claim) => !isWanted(target, claim)));
  // Where the applier has a switch for a field, the manifest's value serves at creation, and stays.
  const hasSwitch = ({ rule }: Claim): boolean => rule !== undefined && target.switchFor(rule) !== undefined;
  const removable = claims.filter((claim) => !hasSwitch(claim) && mayGo(run, retention, target, claim));
  return {
    target,
    removals: [...retention.wrapperClaims(target), ...removable.map((claim) => inResource(target, claim))],
    switches: switchesToTurnOn(target, retention.matches(target)),
  };
}
