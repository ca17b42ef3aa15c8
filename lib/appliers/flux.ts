import type { Applier } from './applier';

const KUSTOMIZE = 'kustomize.toolkit.fluxcd.io';

export const flux: Applier = {
  managers: ['kustomize-controller', 'helm-controller'],
  protection: { key: `${KUSTOMIZE}/prune`, value: 'disabled', syncer: 'Flux' },
  trackingKeys: {
    [KUSTOMIZE]: ['name', 'namespace', 'checksum'],
    'helm.toolkit.fluxcd.io': ['name', 'namespace'],
    'fluxcd.io': ['sync-gc-mark', 'sync-checksum'],
  },
  recreates: (object) => object.annotation(`${KUSTOMIZE}/force`)?.toLowerCase() === 'enabled',
  group: KUSTOMIZE,
  foldersOf(object, namesakes) {
    if (object.kind !== 'Kustomization') return [];
    // An overlay's patch often adds `patches`, and leaves the path to the object that it patches.
    const own = object.text('spec', 'path');
    const paths = own === undefined ? namesakes.flatMap((each) => each.text('spec', 'path') ?? []) : [own];
    const namespace = object.text('spec', 'targetNamespace');
    return (paths.length > 0 ? paths : ['.']).map((pattern) => ({
      pattern,
      at: ['spec'],
      namespace,
      isRecursive: true,
    }));
  },
};
