/** What stripping would do to an object in one of its deployments. */
import type { Variant } from '../../lib/kube/deployment';
import { type Claim, needAround, presentIn, type Unclaimed } from '../../lib/kube/retention/claim';
import { ONE_NAMESPACE } from '../../lib/kube/retention/evidence';
import type { FieldOwners } from '../../lib/kube/retention/field-owners';
import { whyNeeded } from '../../lib/kube/retention/needed-fields';
import { outermost, PathSet } from '../../lib/kube/retention/path-set';
import { REPLICAS } from '../../lib/kube/retention/pods';
import type { Retention } from '../../lib/kube/retention/retention';
import type { Target } from '../../lib/kube/retention/target';
import type { UserClaim } from '../../lib/kube/retention/user-rules';
import { isTrue, type Path, startsWith } from '../../lib/yaml';
import type { Fight } from './fight';

/** Why an owned field stays, as a warning's code and details. */
type Obstacle =
  | { readonly code: 'kept-for-override' | 'kept-for-cluster'; readonly cluster: string }
  | {
      readonly code: 'kept-although-owned' | 'kept-although-recorded' | 'kept-recorded-in-template';
      readonly reason: string;
    };

/** All paths are from the top of the item. */
export interface Diagnosis {
  /** Those that stripping can end. */
  readonly fights: readonly Fight[];
  /** Those that are only named, since no rule in force may strip their field. */
  readonly left: readonly Fight[];
  readonly kept: readonly (Fight & Obstacle)[];
  readonly unclaimed: readonly Unclaimed[];
  /** The switch that is on or about to be, if overrides make it useless in some clusters. */
  readonly beaten: readonly { readonly path: Path; readonly clusters: readonly string[] }[];
}

/** Where the applier has a switch for a field, the manifest's value serves at creation, and stays. */
function isLeftToSwitch({ template }: Target, { rule, path, dormant, need }: Claim): boolean {
  return template !== undefined && rule?.scales === true && !dormant && !need && startsWith(path, REPLICAS);
}

function beatenSwitch({ rules }: Retention, { template, resource }: Target, isCalledFor: boolean): Diagnosis['beaten'] {
  if (!template) return [];
  const path = template.replicasSwitch;
  const isInForce = rules.active.some((rule) => rule.scales && rules.scopeOf(rule) !== 'dormant');
  const matters = isCalledFor || (isInForce && isTrue(resource.nodeAt(...path)));
  const clusters = matters ? template.clustersOverriding(REPLICAS) : [];
  return clusters.length === 0 ? [] : [{ path, clusters }];
}

/** Whether the manifest's value is wanted somewhere, or came from a snapshot. */
function isWanted({ root, retained }: Target, { path, ifAbsent, clusters }: Claim): boolean {
  return Boolean(ifAbsent) || Boolean(clusters) || retained().earlier.overlaps([...root, ...path]);
}

function obstacleTo(owners: FieldOwners, { path, rule, reasonToKeep }: Claim): Obstacle | undefined {
  const { manifest, template } = owners.target;
  if (reasonToKeep !== undefined) return { code: 'kept-although-owned', reason: reasonToKeep };
  if (!template) return undefined;
  if (rule?.scales) {
    const reason = `${template.applier} has no switch that keeps this count, so add retain-live-fields.`;
    return { code: 'kept-although-owned', reason };
  }
  const [patching] = template.clustersPatching(path);
  if (patching !== undefined) return { code: 'kept-for-override', cluster: patching };
  // A value that cannot be had again goes only if something takes its place in every cluster.
  if (rule?.hazard?.loss?.(manifest.nodeAt(...path)) === undefined) return undefined;
  const cluster = template.clusters.find((each) => !owners.byRules(manifest, each).some((its) => its.rule === rule));
  return cluster === undefined ? undefined : { code: 'kept-for-cluster', cluster };
}

/** Why a recorded field stays. A rule in the settings strips whatever it names. */
function whyRecordStays(
  { manifest }: Target,
  { deployment }: Variant,
  { path, isRecord }: UserClaim,
  byRules: readonly Claim[],
): string | undefined {
  return isRecord ? whyNeeded(manifest, path, byRules, deployment.definitionsOf) : undefined;
}

/** A dormant rule only names its fields, and what one built-in rule needs no other may strip. */
function strippable(claims: readonly Claim[]): Claim[] {
  const needed = new PathSet(claims.filter(({ need }) => need).map(({ path }) => path));
  return claims.filter(
    ({ rule, reasonToKeep, dormant, path }) =>
      !rule || reasonToKeep !== undefined || (!dormant && !needed.overlaps(path)),
  );
}

/** Whether the fight over a field goes on, because its rule is dormant or the manifest needs it. */
function goesOn({ manifest }: Target, { path, dormant, need, isAgreed, reasonToKeep }: Claim): boolean {
  if ((!dormant && !need) || isAgreed || reasonToKeep !== undefined) return false;
  return manifest.nodeAt(...(need?.isInAtomic ? path.slice(0, -1) : path)) !== undefined;
}

/** The first claim on a field decides, and a guess at a namespace must not overrule a rule that names the field. */
function guessesLast(claims: readonly Claim[]): Claim[] {
  const isGuess = ({ caveat }: Claim): boolean => caveat === ONE_NAMESPACE;
  return [...claims.filter((claim) => !isGuess(claim)), ...claims.filter(isGuess)];
}

export function diagnose(retention: Retention, variant: Variant): Diagnosis {
  const owners = retention.ownersOf(variant);
  const { target } = owners;
  const { resource, manifest, root, template } = target;
  const removalOf = (claim: Claim): Fight => ({ ...claim, path: [...root, ...claim.path], variant, fix: 'remove' });
  const byRules = owners.byRules();
  const present = guessesLast([...presentIn(manifest, byRules), ...owners.byUser()]);
  const unclaimed = owners.unclaimed().map((each) => ({ ...each, path: [...root, ...each.path] }));
  // Most objects have no owned field.
  const mayBeOwned = present.length > 0 || template !== undefined || byRules.some(({ need }) => need);
  if (!mayBeOwned) return { fights: [], left: [], kept: [], unclaimed, beaten: [] };

  const ofItemItself = template ? owners.byRules(resource).filter(({ rule }) => rule.perStoredObject) : [];
  const fights = presentIn(resource, ofItemItself).map((claim): Fight => ({ ...claim, variant, fix: 'remove' }));
  const toStrip = strippable(present);
  const kept: (Fight & Obstacle)[] = [];
  const unwanted = toStrip
    .filter((claim) => !isWanted(target, claim))
    .map((claim) => ({ claim, reason: whyRecordStays(target, variant, claim, byRules) }));
  for (const claim of outermost(unwanted.flatMap((each) => (each.reason === undefined ? each.claim : [])))) {
    if (isLeftToSwitch(target, claim)) continue;
    const obstacle = obstacleTo(owners, claim);
    if (obstacle) kept.push({ ...removalOf(claim), ...obstacle });
    else fights.push(removalOf(claim.rule ? claim : { ...claim, need: needAround(claim.path, byRules) }));
  }
  const settled = new PathSet([...fights, ...kept].map(({ path }) => path));
  for (const { claim, reason } of unwanted) {
    if (reason === undefined || settled.covers([...root, ...claim.path])) continue;
    kept.push({ ...removalOf(claim), code: template ? 'kept-recorded-in-template' : 'kept-although-recorded', reason });
  }

  const scaled = byRules.filter((claim) => isLeftToSwitch(target, claim));
  if (template && !isTrue(resource.nodeAt(...template.replicasSwitch))) {
    for (const claim of scaled) fights.push({ ...claim, path: template.replicasSwitch, variant, fix: 'switch' });
  }
  const left = byRules
    .filter((claim) => goesOn(target, claim) && !isWanted(target, claim))
    .filter((claim) => !toStrip.some(({ path }) => startsWith(claim.path, path)))
    .map(removalOf);
  return { fights, left, kept, unclaimed, beaten: beatenSwitch(retention, target, scaled.length > 0) };
}
