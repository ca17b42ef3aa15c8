/** KubeFed can keep a field itself, if a switch on the wrapper says so. */
import { type Claim, claimOn } from '../../lib/kube/retention/claim';
import { FederatedTarget } from '../../lib/kube/retention/federated-target';
import type { Retention } from '../../lib/kube/retention/retention';
import { isCoveredBySwitch } from '../../lib/kube/retention/rule';
import type { Match } from '../../lib/kube/retention/rule-set';
import type { Target } from '../../lib/kube/retention/target';
import { isTrue, type Path } from '../../lib/yaml';
import type { Cure } from './plan';

/** For a rule's other fields than the one that its switch keeps. Completes "because …". */
export const BEYOND_SWITCH =
  'it is the value at creation. KubeFed has no switch that keeps this field, so add retain-live-fields';

export function isLeftToSwitch(target: Target, { rule, path, dormant, needed }: Claim): boolean {
  return (
    rule !== undefined &&
    !dormant &&
    needed === undefined &&
    target.switchFor(rule) !== undefined &&
    isCoveredBySwitch(rule, path)
  );
}

function callsForSwitch(target: Target, match: Match): boolean {
  return match.fields.some((path) => isLeftToSwitch(target, claimOn(path, match)));
}

export function switchesToTurnOn(target: Target, matches: readonly Match[]): Cure[] {
  return matches.flatMap((match) => {
    const { rule, owner, caveat } = match;
    const path = target.switchFor(rule);
    const isMissing = path && callsForSwitch(target, match) && !isTrue(target.resource.get(...path));
    return isMissing ? { path, owner, rule, caveat, action: 'switch' as const } : [];
  });
}

export interface BeatenSwitch {
  readonly path: Path;
  readonly clusters: readonly string[];
}

/** The switches that are on or about to be, and do nothing in some cluster, since overrides are applied after them. */
export function beatenSwitches(retention: Retention, target: Target, matches: readonly Match[]): BeatenSwitch[] {
  if (!(target instanceof FederatedTarget)) return [];
  return retention.rules.active.flatMap((rule) => {
    const path = target.switchFor(rule);
    if (!path || !rule.kubefedSwitch || retention.rules.isDormant(rule)) return [];
    const isCalledFor = matches.some((match) => match.rule === rule && callsForSwitch(target, match));
    if (!isCalledFor && !target.isSwitchedOn(rule)) return [];
    const clusters = target.clustersOverriding(rule.kubefedSwitch.field);
    return clusters.length === 0 ? [] : { path, clusters };
  });
}
