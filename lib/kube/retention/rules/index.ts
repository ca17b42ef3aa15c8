/** The built-in rules. Each names an owner and its fields, and claims nothing without evidence. */
import type { Path } from '../../../yaml';
import type { Hazard, Rule } from '../rule';
import { boundVolume, clusterIp, jobSelector, nodeName, nodePort, serviceAccountTokens } from './allocations';
import { autoscaledReplicas } from './autoscalers';
import { injectedCaBundle, placeholderCaBundle } from './ca-bundle';
import { certgen, gatekeeper } from './certificate-makers';
import { sqlDiskSize } from './cloud-sql';
import { addonResizer, proportionalReplicas } from './cluster-size';
import { aggregatedRules, ownerReferences, serverMetadata, templateMetadata } from './control-plane';
import { flagger, flaggerKnative } from './flagger';
import { istio } from './istio';
import { knative, knativeBindings } from './knative';
import { clusterApiReplicas, nodePoolCount } from './node-groups';
import { openshiftTriggers } from './openshift';
import { rollouts, rolloutsPingPong } from './rollouts';
import { rolloutsGatewayApi } from './rollouts-gateway-api';

/**
 * Where two rules claim a field, the first is its owner. More fields of a known owner get a rule of their own, so that an
 * upgrade edits no more for those who have enabled the old one.
 */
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
  istio,
  knative,
  knativeBindings,
  gatekeeper,
  certgen,
  rollouts,
  rolloutsPingPong,
  rolloutsGatewayApi,
  flagger,
  flaggerKnative,
  openshiftTriggers,
  proportionalReplicas,
  addonResizer,
  clusterApiReplicas,
  nodePoolCount,
  sqlDiskSize,
  templateMetadata,
];

const ERASED_VALUE: Hazard = { harm: 'the next apply erases the live value' };

/**
 * The hazard of a field that a user has named: that of a built-in rule for fields of the same name, or the general one.
 * A dormant rule's is about one product, and says nothing of other fields called `data` or `rules`.
 */
export function hazardByFieldName(path: Path): Hazard {
  const hasSuchField = ({ fields }: Rule): boolean =>
    Object.values(fields).some((patterns) => patterns.some((pattern) => pattern.at(-1) === path.at(-1)));
  return RULES.find((rule) => rule.on !== 'dormant' && rule.hazard && hasSuchField(rule))?.hazard ?? ERASED_VALUE;
}
