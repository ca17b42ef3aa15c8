import type { Resource } from '../../krm';
import { kubectl } from '../../kube/kubectl';
import type { ObjectId } from '../../kube/object-id';
import { getIn, itemsOf, textIn } from '../../yaml';
import type { Applier, Pause } from '../applier';
import { handlingByMarker, keptByMarker, KUSTOMIZE } from './markers';

export const HELM = 'helm.toolkit.fluxcd.io';
const RECONCILE = `${KUSTOMIZE}/reconcile`;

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

/** The HelmRelease that has installed a live object. */
export function helmReleaseOf(live: Resource): ObjectId | undefined {
  const [name, namespace] = ['name', 'namespace'].map((key) => live.label(`${HELM}/${key}`));
  return name && namespace ? { group: HELM, kind: 'HelmRelease', name, namespace } : undefined;
}

function pauseOfRelease(live: Resource): Pause | undefined {
  const release = helmReleaseOf(live);
  if (!release) return undefined;
  // The Kustomization that applies the HelmRelease would undo a change that is made under kubectl's own name.
  const flags = ['--field-manager=flux-client-side-apply', '--type=merge', '--patch'];
  const suspending = (suspend: true | null): string =>
    kubectl('patch', release, ...flags, JSON.stringify({ spec: { suspend } }));
  return { stop: suspending(true), resume: suspending(null) };
}

function pauseOfObject(live: Resource): Pause {
  return {
    stop: kubectl('annotate', live, `${RECONCILE}=disabled`, '--overwrite'),
    resume: kubectl('annotate', live, `${RECONCILE}-`),
    isOn: live.annotation(RECONCILE) === 'disabled',
  };
}

export const flux: Applier = {
  name: 'Flux',
  managers: ['kustomize-controller', 'helm-controller'],
  protection: { key: `${KUSTOMIZE}/prune`, value: 'disabled' },
  trackingKeys: {
    [KUSTOMIZE]: ['name', 'namespace', 'checksum'],
    [HELM]: ['name', 'namespace'],
    'fluxcd.io': ['sync-gc-mark', 'sync-checksum'],
  },
  addedLabel: `${KUSTOMIZE}/name`,
  keeps: keptByMarker,
  handlingOf: handlingByMarker,
  pause: (live) => pauseOfRelease(live) ?? pauseOfObject(live),
  group: KUSTOMIZE,
  needsNoInventory: true,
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
