/** The unit of an Application. */
import type { Resource } from '../../../krm';
import { isCrd } from '../../../kube/kinds';
import { isTrue, Mapping, textIn } from '../../../yaml';
import type { Handling, Keeping } from '../../applier';
import type { Builds, Cures, Unit } from '../../unit';
import { argoCd } from '..';
import {
  handlingByMarker,
  hasOption,
  isHook,
  keptByMarker,
  methodByMarker,
  sparedByMarker,
  SYNC_OPTIONS,
} from '../markers';
import { settingIn, textsIn } from '../settings';
import { sourcesIn } from '../sources';
import { buildApplication } from './build';
import { ignoredFields } from './ignored';

export const FINALIZER = 'resources-finalizer.argocd.argoproj.io';
const FINALIZERS = [FINALIZER, `${FINALIZER}/foreground`, `${FINALIZER}/background`];

export const PRESERVE =
  'apply the ApplicationSet with syncPolicy.preserveResourcesOnDeletion: true and no finalizer in its template';

const AUTOMATED = ['spec', 'syncPolicy', 'automated'];
const OWN_CLUSTER = ['https://kubernetes.default.svc', 'in-cluster'];

const AS_CRD: Keeping = { reason: 'Argo CD deletes no CRD', isCertain: true };
const NO_FINALIZER: Keeping = { reason: `its Application lacks the finalizer ${FINALIZER}`, isCertain: true };

function isAutomated(holder: Resource): boolean {
  return holder.nodeAt(...AUTOMATED) instanceof Mapping && holder.boolean([...AUTOMATED, 'enabled']) !== false;
}

function syncOptionsOf(holder: Resource): string[] {
  return textsIn(holder.node, 'spec', 'syncPolicy', 'syncOptions');
}

/** An option of the Application holds for each object that does not say otherwise. */
function keptByOption(holder: Resource, object: Resource, option: 'Prune' | 'Delete'): Keeping | undefined {
  if (['true', 'confirm'].some((value) => hasOption(object, `${option}=${value}`))) return undefined;
  const options = syncOptionsOf(holder);
  const having = `its Application has the sync option ${option}`;
  if (options.includes(`${option}=false`)) return { reason: `${having}=false`, isCertain: true };
  if (!options.includes(`${option}=confirm`)) return undefined;
  return { reason: `${having}=confirm, so a person decides`, isCertain: false };
}

function keptByPolicy(holder: Resource, { after }: Builds): Keeping | undefined {
  if (!isAutomated(holder)) return { reason: 'a person decides whether a sync prunes', isCertain: false };
  if (!isTrue(holder.nodeAt(...AUTOMATED, 'prune'))) return { reason: 'pruning is off', isCertain: true };
  if (isTrue(holder.nodeAt(...AUTOMATED, 'allowEmpty')) || !after.every(isHook)) return undefined;
  return { reason: 'Argo CD does not sync an Application without allowEmpty while it is empty', isCertain: false };
}

/** A client-side sync takes roles and bindings through `kubectl auth reconcile` first. */
function handlingByKind(holder: Resource, object: Resource): Handling | undefined {
  const isBinding = object.group === 'rbac.authorization.k8s.io' && object.kind.endsWith('RoleBinding');
  const isOn = (option: string): boolean => hasOption(object, option) || syncOptionsOf(holder).includes(option);
  if (!isBinding || isOn('ServerSideApply=true') || isOn('Replace=true')) return undefined;
  return { way: 'recreates-if-refused', reason: 'Argo CD makes a binding anew when its role changes' };
}

function surest(...reasons: (Keeping | undefined)[]): Keeping | undefined {
  return reasons.find((each) => each?.isCertain) ?? reasons.find(Boolean);
}

function delayOf(holder: Resource): string | undefined {
  const branch = settingIn(holder.node, 'spec', 'sourceHydrator', 'hydrateTo', 'targetBranch');
  if (branch !== undefined) return `its manifests wait in the branch ${branch} until someone merges them`;
  return isAutomated(holder) ? undefined : 'it has no automated sync';
}

function clusterOf(holder: Resource): string | undefined {
  const destination = holder.nodeAt('spec', 'destination');
  const cluster = settingIn(destination, 'server')?.replace(/\/+$/, '') ?? settingIn(destination, 'name');
  return cluster === undefined || OWN_CLUSTER.includes(cluster) ? undefined : cluster;
}

function curesOf(holder: Resource): Cures {
  const owners = holder.list('metadata', 'ownerReferences');
  const isGenerated = owners.some((owner) => textIn(owner, 'kind') === 'ApplicationSet');
  return {
    prune: `apply it with the annotation ${SYNC_OPTIONS.key}: Prune=false`,
    deletion: isGenerated ? PRESERVE : `apply the Application without the finalizer ${FINALIZER}`,
  };
}

export function unitOfApplication(holder: Resource): Unit {
  const spec = holder.nodeAt('spec');
  const cascades = textsIn(holder.node, 'metadata', 'finalizers').some((each) => FINALIZERS.includes(each));
  const respectsIgnored = syncOptionsOf(holder).includes('RespectIgnoreDifferences=true');
  const asCrd = (object: Resource): Keeping | undefined => (isCrd(object) ? AS_CRD : undefined);
  return {
    applier: argoCd,
    folder: sourcesIn(spec).flatMap((source) => settingIn(spec, ...source, 'path') ?? [])[0],
    cluster: clusterOf(holder),
    defaultNamespace: textIn(spec, 'destination', 'namespace') ?? '',
    delay: delayOf(holder),
    dependencies: [],
    keeps: (object, builds) =>
      surest(asCrd(object), keptByMarker(object), keptByOption(holder, object, 'Prune'), keptByPolicy(holder, builds)),
    orphans: cascades ? undefined : NO_FINALIZER,
    outlives: (object) => surest(asCrd(object), sparedByMarker(object), keptByOption(holder, object, 'Delete')),
    handlingOf: (_, after) => handlingByMarker(after, syncOptionsOf(holder)) ?? handlingByKind(holder, after),
    methodOf: (object) => methodByMarker(object, syncOptionsOf(holder)),
    liveFieldsOf: (object) => (respectsIgnored ? ignoredFields(holder, object) : { certain: [], possible: [] }),
    cures: curesOf(holder),
    build: (site) => buildApplication(holder, site),
  };
}
