/** The annotations with which Config Sync sends an object to some clusters or namespaces only. */
import { type Resource, splitList } from '../krm';

const CLUSTER_NAMES = 'configsync.gke.io/cluster-name-selector';
const SELECTORS = [
  CLUSTER_NAMES,
  'configmanagement.gke.io/cluster-selector',
  'configmanagement.gke.io/namespace-selector',
];

/** For each of the annotations, the clusters or the one selector object that it names. None means everywhere. */
export type SyncSelectors = readonly (readonly string[])[];

export function selectionOf(resource: Resource): SyncSelectors {
  return SELECTORS.map((key) => splitList(resource.annotation(key) ?? '').sort());
}

export function areDisjoint(a: SyncSelectors, b: SyncSelectors): boolean {
  return a.some((ofA, position) => {
    const ofB = b[position] ?? [];
    return ofA.length > 0 && ofB.length > 0 && !ofA.some((name) => ofB.includes(name));
  });
}

/** Whether selectors send two objects to different places, so that they may share an identity. */
export function areKeptApart(a: Resource, b: Resource): boolean {
  return areDisjoint(selectionOf(a), selectionOf(b));
}

/** The annotation that may keep `evidence` away from some of the places where `target` exists. */
export function limitingSelector(evidence: Resource, target: Resource): string | undefined {
  const ofTarget = selectionOf(target);
  const position = selectionOf(evidence).findIndex(
    (limit, at) => limit.length > 0 && limit.join() !== ofTarget[at]?.join(),
  );
  return SELECTORS[position];
}
