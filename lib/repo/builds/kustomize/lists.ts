/** Short cuts for kustomizations that only list things, as the one that Flux makes for a folder does. */
import { posix } from 'node:path';
import { KUSTOMIZATION_NAMES } from '../../../appliers/source';
import type { Resource } from '../../../krm';
import { clusterKey } from '../../../kube/object-id';
import type { Inputs } from '../inputs';
import { documentsIn, objectsOf } from '../objects';
import type { Reading } from './references';

const BATCH_SIZE = 100;
const KEYS_OF_LIST = ['apiVersion', 'kind', 'resources'];
/** With these annotations an object asks for a new name, which the objects that refer to it then get too. */
const INTERNAL_PREFIX = 'internal.config.kubernetes.io/';

function isList({ settings }: Reading): boolean {
  return Object.keys(settings).every((key) => KEYS_OF_LIST.includes(key));
}

/** Whether the build has its files' objects as they are written, and none can change another. */
function onlyLists(all: readonly Reading[], { files, usesNetwork }: Inputs): boolean {
  return (
    !usesNetwork && all.every(isList) && ![...files.values()].some((file) => file.read().includes(INTERNAL_PREFIX))
  );
}

/** kustomize's time grows with the square of a build's objects, so a long list is built a part at a time. */
export function batchesOf(root: Reading, all: readonly Reading[], inputs: Inputs): string[][] {
  const { resources } = root;
  if (resources.length <= BATCH_SIZE || !onlyLists(all, inputs)) return [];
  const starts = resources.flatMap((_, position) => (position % BATCH_SIZE === 0 ? position : []));
  return starts.map((start) => resources.slice(start, start + BATCH_SIZE));
}

export function hasDuplicates(objects: readonly Resource[]): boolean {
  return new Set(objects.map(clusterKey)).size < objects.length;
}

/** The build, read from its files. Undefined if kustomize would do more than gather them, or may refuse them. */
export function listedObjects(all: readonly Reading[], inputs: Inputs): Resource[] | undefined {
  if (!onlyLists(all, inputs)) return undefined;
  // The kustomizations among the inputs have been rewritten, and so have a text of their own.
  const manifests = [...inputs.files].filter(
    ([path, { text }]) => text === undefined || !KUSTOMIZATION_NAMES.includes(posix.basename(path)),
  );
  const objects = manifests.flatMap(([path, file]) => objectsOf(documentsIn(file.read(), path), file.origin));
  return objects.every(({ isDeployable }) => isDeployable) && !hasDuplicates(objects) ? objects : undefined;
}
