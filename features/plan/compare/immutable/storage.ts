import type { Resource } from '../../../../lib/krm';
import { isAbsent } from '../../../../lib/yaml';
import { compareQuantities } from '../../../../lib/kube/quantity';
import { has, type ImmutableField, inSpec, type Versions } from './field';

const STORAGE = ['spec', 'resources', 'requests', 'storage'];

function shrinks({ before, after }: Versions): boolean {
  return (compareQuantities(after.text(...STORAGE) ?? '', before.text(...STORAGE) ?? '') ?? 0) < 0;
}

const OLD_CLASS = ['metadata', 'annotations', 'volume.beta.kubernetes.io/storage-class'];

/** The class may go from the annotation that once held it to its field. */
function movesClass({ before, after }: Versions): boolean {
  const name = before.text(...OLD_CLASS);
  if (name === undefined || !isAbsent(before.nodeAt('spec', 'storageClassName'))) return false;
  return after.text('spec', 'storageClassName') === name && (after.text(...OLD_CLASS) ?? name) === name;
}

/** The server drops a source of any other kind, which has to be in `dataSourceRef`. */
const hasDataSource = (claim: Resource): boolean =>
  ['PersistentVolumeClaim', 'VolumeSnapshot'].includes(claim.text('spec', 'dataSource', 'kind') ?? '');

export const claim: ImmutableField[] = [
  ...inSpec('accessModes', 'selector'),
  // The server copies each of these to the other, so only one that is written is reported.
  { path: ['spec', 'dataSource'], when: ({ before, after }) => [before, after].some(hasDataSource) },
  {
    path: ['spec', 'dataSourceRef'],
    when: ({ before, after }) => [before, after].some((each) => has(each, 'dataSourceRef')),
  },
  { path: ['spec', 'resources'], except: [STORAGE] },
  { path: OLD_CLASS, when: (versions) => !movesClass(versions) },
  { path: ['spec', 'volumeMode'], default: 'Filesystem' },
  {
    path: ['spec', 'storageClassName'],
    when: (versions) => !movesClass(versions),
    doubt: ({ before }) =>
      isAbsent(before.nodeAt('spec', 'storageClassName'))
        ? 'it takes only the class that the cluster chose'
        : undefined,
  },
  {
    path: ['spec', 'volumeName'],
    doubt: ({ before }) => (has(before, 'volumeName') ? undefined : 'the claim must not be bound to another volume'),
  },
  {
    path: STORAGE,
    doubt: (versions) =>
      shrinks(versions)
        ? 'the volume must still be smaller, after an expansion that failed'
        : 'the claim must be bound, and its class must allow expansion',
  },
  { path: ['spec', 'volumeAttributesClassName'], doubt: () => 'the claim must be bound' },
];

const NOT_THE_SOURCE = [
  'capacity',
  'accessModes',
  'claimRef',
  'persistentVolumeReclaimPolicy',
  'storageClassName',
  'mountOptions',
  'volumeAttributesClassName',
  'nodeAffinity',
];

const EXPANSION_SECRET = ['spec', 'csi', 'controllerExpandSecretRef'];

/** For a field that may be added, and is fixed from then on. */
const onceSet = (path: readonly string[]): ImmutableField => ({
  path,
  when: ({ before }) => !isAbsent(before.nodeAt(...path)),
});

export const volume: ImmutableField[] = [
  { path: ['spec'], except: [...NOT_THE_SOURCE.map((key) => ['spec', key]), EXPANSION_SECRET] },
  onceSet(['spec', 'nodeAffinity']),
  onceSet(EXPANSION_SECRET),
  { path: ['spec', 'volumeAttributesClassName'], when: ({ after }) => !has(after, 'volumeAttributesClassName') },
];
