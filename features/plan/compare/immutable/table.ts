/**
 * The fields that the API server refuses to change, as of Kubernetes 1.34. Each row is checked against a real server by
 * `e2e/immutable.test.ts`. The table is not complete, and knows nothing of custom resources.
 */
import type { Resource } from '../../../../lib/krm';
import { child, entriesOf, isTrue, Mapping, type Node, textIn, toNode } from '../../../../lib/yaml';
import { isCiphertext } from '../../../../lib/kube/sops';
import { atTop, type ImmutableField, inSpec, type Versions } from './field';
import { service } from './service';
import { claim, volume } from './storage';
import { job, pod, selector, statefulSet } from './workloads';

const wasFrozen = ({ before }: Versions): boolean => isTrue(before.nodeAt('immutable'));
const frozen = (...keys: string[]): ImmutableField[] => keys.map((key) => ({ path: [key], when: wasFrozen }));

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

/** By type. Of two rows with one path, the first that refuses is reported. */
export const IMMUTABLE_FIELDS: ReadonlyMap<string, readonly ImmutableField[]> = new Map(
  Object.entries<readonly ImmutableField[]>({
    'Deployment.apps': [selector],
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
    ConfigMap: frozen('data', 'binaryData', 'immutable'),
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
    'CustomResourceDefinition.apiextensions.k8s.io': crd,
  }),
);
