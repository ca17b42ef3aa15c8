/**
 * kustomize's time grows with the square of a build's objects. A kustomization that only lists things, as the one that
 * Flux makes for a folder does, gives the same objects when its list is built a part at a time.
 */
import type { Resource } from '../../../krm';
import { clusterKey } from '../../../kube/object-id';
import type { Inputs } from '../inputs';
import type { Reading } from './references';

const BATCH_SIZE = 100;
const KEYS_OF_LIST = ['apiVersion', 'kind', 'resources'];
/** With these annotations an object asks for a new name, which the objects that refer to it then get too. */
const INTERNAL_PREFIX = 'internal.config.kubernetes.io/';

function isList({ settings }: Reading): boolean {
  return Object.keys(settings).every((key) => KEYS_OF_LIST.includes(key));
}

/** The parts of the root's list. None if it is short, or if an object in one part could change an object in another. */
export function batchesOf(root: Reading, all: readonly Reading[], { files }: Inputs): string[][] {
  const { resources } = root;
  if (resources.length <= BATCH_SIZE || !all.every(isList)) return [];
  if ([...files.values()].some((file) => file.read().includes(INTERNAL_PREFIX))) return [];
  const starts = resources.flatMap((_, position) => (position % BATCH_SIZE === 0 ? position : []));
  return starts.map((start) => resources.slice(start, start + BATCH_SIZE));
}

export function hasDuplicates(objects: readonly Resource[]): boolean {
  return new Set(objects.map(clusterKey)).size < objects.length;
}
