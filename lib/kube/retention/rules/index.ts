/** The built-in rules. Each names an owner and its fields, and claims nothing without evidence. */
import type { Path } from '../../../yaml';
import type { Hazard, Rule } from '../rule';
import { boundVolume, clusterIp, jobSelector, nodeName, nodePort, serviceAccountTokens } from './allocations';
import { autoscaledReplicas } from './autoscalers';
import { injectedCaBundle, placeholderCaBundle } from './ca-bundle';
import { aggregatedRules, ownerReferences, serverMetadata } from './control-plane';

/** Where two rules claim a field, the first is its owner. */
export const RULES: readonly Rule[] = [
  injectedCaBundle,
  placeholderCaBundle,
  autoscaledReplicas,
  aggregatedRules,
  serverMetadata,
  clusterIp,
  serviceAccountTokens,
  nodePort,
  boundVolume,
  jobSelector,
  nodeName,
  ownerReferences,
];

/** The hazard of a field that a user has named: that of a built-in rule for fields of the same name. */
export function hazardByFieldName(path: Path): Hazard | undefined {
  const hasSuchField = ({ fields }: Rule): boolean =>
    Object.values(fields).some((patterns) => patterns.some((pattern) => pattern.at(-1) === path.at(-1)));
  return RULES.find((rule) => rule.hazard && hasSuchField(rule))?.hazard;
}
