import { isAbsent } from '../../../../lib/yaml';
import { compareQuantities } from '../../../../lib/kube/quantity';
import { has, type ImmutableField, inSpec, type Versions } from './field';

const STORAGE = ['spec', 'resources', 'requests', 'storage'];

function shrinks({ before, after }: Versions): boolean {
  return (compareQuantities(after.text(...STORAGE) ?? '', before.text(...STORAGE) ?? '') ?? 0) < 0;
}

export const claim: ImmutableField[] = [
  ...inSpec('accessModes', 'selector', 'dataSource'),
  { path: ['spec', 'volumeMode'], default: 'Filesystem' },
  {
    path: ['spec', 'storageClassName'],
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

export const volume: ImmutableField[] = [
  { path: ['spec'], except: NOT_THE_SOURCE.map((key) => ['spec', key]) },
  { path: ['spec', 'nodeAffinity'], when: ({ before }) => has(before, 'nodeAffinity') },
];
