/** The rule for replica counts that an HPA or KEDA sets, and what other rules for counts share with it. */
import { formatTypeName, groupOf, type Resource } from '../../../krm';
import { getIn, type Path, textIn, textOf } from '../../../yaml';
import { isCrd, kindDefinedBy } from '../../kinds';
import type { Evidence, Lookup } from '../evidence';
import { FALSE_IN_GO, REPLICAS } from '../pods';
import type { Hazard, NeededField, Rule } from '../rule';
import { hasDividedReplicas } from './karmada';

export const ONE_POD: Hazard = {
  harm: 'the next apply drops the workload to one pod',
  isHarmless: (count) => textOf(count) === '1',
};

/** Without its count of 0, a workload would start. */
export function needsOfCount(workload: Resource): NeededField[] {
  return workload.text(...REPLICAS) === '0'
    ? [{ field: REPLICAS, reason: 'Without the 0 the workload would start.' }]
    : [];
}

function isKeda(autoscaler: Resource): boolean {
  return autoscaler.is('keda.sh', 'ScaledObject');
}

const PAUSED_REPLICAS = 'autoscaling.keda.sh/paused-replicas';

/** The count at which KEDA holds the workload, whether or not it is also told to pause. */
function heldCount(scaledObject: Resource): string | undefined {
  return scaledObject.annotation(PAUSED_REPLICAS);
}

function setsCount(autoscaler: Resource): boolean {
  if (!isKeda(autoscaler)) return autoscaler.is('autoscaling', 'HorizontalPodAutoscaler');
  // KEDA takes a value that is no boolean as true.
  const isRunning = FALSE_IN_GO.includes(autoscaler.annotation('autoscaling.keda.sh/paused') ?? 'false');
  return isRunning || heldCount(autoscaler) !== undefined;
}

/** As `Kind/namespace/name`. */
function targetOf(autoscaler: Resource): string {
  const stated = (field: string): string => autoscaler.text('spec', 'scaleTargetRef', field) ?? '';
  const defaultKind = isKeda(autoscaler) ? 'Deployment' : '';
  return `${stated('kind') || defaultKind}/${autoscaler.namespace}/${stated('name')}`;
}

const AUTOSCALERS: Lookup = {
  kinds: ['HorizontalPodAutoscaler', 'ScaledObject'],
  keysOf: (autoscaler) => (setsCount(autoscaler) ? [targetOf(autoscaler)] : []),
};

const CRDS: Lookup = {
  kinds: ['CustomResourceDefinition'],
  keysOf: (crd) => (isCrd(crd) ? [formatTypeName(kindDefinedBy(crd))] : []),
};

function meansGroup(autoscaler: Resource, group: string): boolean {
  const apiVersion = autoscaler.text('spec', 'scaleTargetRef', 'apiVersion');
  if (isKeda(autoscaler)) return group === (apiVersion ? groupOf(apiVersion) : 'apps');
  return apiVersion === undefined || group === groupOf(apiVersion);
}

/** A CRD may keep the replica count somewhere other than `spec.replicas`. */
function replicasPath(workload: Resource, evidence: Evidence): Path {
  const [crd] = evidence.all(CRDS, formatTypeName(workload));
  const version = crd
    ?.list('spec', 'versions')
    .find((each) => workload.apiVersion === `${workload.group}/${textIn(each, 'name') ?? ''}`);
  const stated = textIn(getIn(version, ['subresources', 'scale']), 'specReplicasPath');
  return (stated?.startsWith('.spec.') ? stated : '.spec.replicas').split('.').slice(1);
}

export const autoscaledReplicas: Rule = {
  name: 'autoscaled-replicas',
  on: 'all',
  owner: 'an autoscaler',
  evidence:
    "An HPA or an unpaused KEDA ScaledObject targets it, it is not 0, and no Karmada policy divides it. A CRD's scale subresource may name another path",
  fields: { '*': [REPLICAS] },
  hazard: ONE_POD,
  scales: true,
  find({ manifest, evidence, isRetained }) {
    const found = evidence.about(manifest, AUTOSCALERS, (autoscaler) => meansGroup(autoscaler, manifest.group));
    if (!found || hasDividedReplicas(manifest, evidence)) return undefined;
    const { object: autoscaler, caveat } = found;
    const path = replicasPath(manifest, evidence);
    const ownership = { owner: autoscaler.toString(), fields: [path], caveat };
    if (manifest.text(...path) !== '0' || isRetained(path)) return ownership;
    // Without the zero the workload would start. Zero pauses an HPA, so only KEDA goes on writing.
    if (!isKeda(autoscaler) || heldCount(autoscaler) === '0') return undefined;
    const cure =
      heldCount(autoscaler) === undefined
        ? `KEDA scales up from zero, so pause it with ${PAUSED_REPLICAS}`
        : `KEDA holds it at another count, so set ${PAUSED_REPLICAS} to "0"`;
    const reason = `${cure}, or remove the 0 to let the workload start.`;
    return { ...ownership, needs: [{ field: [], reason }], reasonToKeep: reason };
  },
};
