import type { Resource } from '../krm';
import { getIn, itemsOf, textIn } from '../yaml';
import type { Applier } from './applier';

const KUSTOMIZE = 'kustomize.toolkit.fluxcd.io';

/** What an ArtifactGenerator takes: `apps/base` for `from: "@monorepo/apps/base/**"`. */
function copiedFolders(generator: Resource): string[] {
  const copies = generator.list('spec', 'artifacts').flatMap((artifact) => itemsOf(getIn(artifact, ['copy'])));
  return copies.flatMap(
    (copy) =>
      textIn(copy, 'from')
        ?.replace(/^@[^/]*/, '')
        .replace(/\/\*.*$/, '') ?? [],
  );
}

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
  withoutInventory: 'Flux',
  copiers: { group: 'source.extensions.fluxcd.io', patternsOf: copiedFolders },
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
