/**
 * The fields that the API server refuses to change, as of Kubernetes 1.34. Each row is checked against a real server by
 * `e2e/immutable.test.ts`. Kinds that are seldom kept in git are left out.
 */
import type { Resource } from '../../../../lib/krm';
import { child, entriesOf, isTrue, Mapping, type Node, textIn, toNode } from '../../../../lib/yaml';
import { isCiphertext } from '../../../../lib/kube/sops';
import { atTop, type ImmutableField, inSpec, type Versions } from './field';
import { service } from './service';
import { claim, volume } from './storage';
import { deployment, job, pod, selector, statefulSet } from './workloads';

const wasFrozen = ({ before }: Versions): boolean => isTrue(before.nodeAt('immutable'));
const frozen = (...keys: string[]): ImmutableField[] => keys.map((key) => ({ path: [key], when: wasFrozen }));

/** The server stores an empty `binaryData` as none, and then finds that the manifest differs from that. */
const emptyBinaryData: ImmutableField = {
  path: ['binaryData'],
  read: (object) => toNode(object.nodeAt('binaryData') instanceof Mapping),
  when: (versions) => wasFrozen(versions) && versions.after.nodeAt('binaryData') instanceof Mapping,
};

/** The server stores `stringData` under `data`. */
function secretData(secret: Resource): Node {
  const encoded = entriesOf(secret.nodeAt('stringData')).map(([key, value]): [string, Node] => {
    const text = textIn(value) ?? '';
    return [key, toNode(isCiphertext(text) ? text : Buffer.from(text).toString('base64'))];
  });
  return Mapping.of([...entriesOf(secret.nodeAt('data')), ...encoded]);
}

/** The server compares a quota's scopes as a set. */
function sortedScopes(quota: Resource): Node {
  const scopes = quota.list('spec', 'scopes').map((each) => textIn(each) ?? '');
  return toNode(scopes.sort());
}

const versionNames = (crd: Resource): string[] =>
  crd.list('spec', 'versions').flatMap((each) => textIn(each, 'name') ?? []);

function droppedVersions({ before, after }: Versions): Node[] {
  return before.list('spec', 'versions').filter((each) => !versionNames(after).includes(textIn(each, 'name') ?? ''));
}

const crd: ImmutableField[] = [
  { path: ['spec', 'scope'], default: 'Namespaced' },
  { path: ['spec', 'names', 'kind'] },
  {
    path: ['spec', 'versions'],
    read: (object) => toNode(versionNames(object).join()),
    when: (versions) => droppedVersions(versions).length > 0,
    doubt: (versions) =>
      droppedVersions(versions).some((each) => isTrue(child(each, 'storage')))
        ? undefined
        : 'the removed version must no longer be in status.storedVersions',
  },
];

/** The versions of this API spell one request differently. */
const deviceClaim: ImmutableField = {
  path: ['spec'],
  doubt: ({ before, after }) =>
    before.apiVersion === after.apiVersion ? undefined : 'it must mean the same in both versions of the API',
};

/** By type. Of two rows with one path, the first that refuses is reported. */
export const IMMUTABLE_FIELDS: ReadonlyMap<string, readonly ImmutableField[]> = new Map(
  Object.entries<readonly ImmutableField[]>({
    'Deployment.apps': deployment,
    'DaemonSet.apps': [selector],
    'ReplicaSet.apps': [selector],
    'StatefulSet.apps': statefulSet,
    'Job.batch': job,
    Pod: pod,
    Service: service,
    PersistentVolumeClaim: claim,
    PersistentVolume: volume,
    'StorageClass.storage.k8s.io': [
      ...atTop('provisioner', 'parameters'),
      { path: ['reclaimPolicy'], default: 'Delete' },
      { path: ['volumeBindingMode'], default: 'Immediate' },
    ],
    'VolumeAttributesClass.storage.k8s.io': atTop('driverName', 'parameters'),
    'CSIDriver.storage.k8s.io': [
      { path: ['spec', 'attachRequired'], default: true },
      { path: ['spec', 'volumeLifecycleModes'], default: ['Persistent'] },
    ],
    Secret: [
      { path: ['type'], default: 'Opaque' },
      { path: ['data'], read: secretData, when: wasFrozen },
      ...frozen('immutable'),
    ],
    ConfigMap: [...frozen('data', 'binaryData', 'immutable'), emptyBinaryData],
    'RoleBinding.rbac.authorization.k8s.io': atTop('roleRef'),
    'ClusterRoleBinding.rbac.authorization.k8s.io': atTop('roleRef'),
    'PriorityClass.scheduling.k8s.io': [
      { path: ['value'], default: 0 },
      { path: ['preemptionPolicy'], default: 'PreemptLowerPriority' },
    ],
    'RuntimeClass.node.k8s.io': atTop('handler'),
    'IngressClass.networking.k8s.io': inSpec('controller'),
    ResourceQuota: [{ path: ['spec', 'scopes'], read: sortedScopes }],
    'EndpointSlice.discovery.k8s.io': atTop('addressType'),
    'ResourceClaim.resource.k8s.io': [deviceClaim],
    'ResourceClaimTemplate.resource.k8s.io': [deviceClaim],
    'CustomResourceDefinition.apiextensions.k8s.io': crd,
  }),
);
