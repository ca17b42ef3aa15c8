import type { Resource } from '../../lib/krm';
import { Mapping } from '../../lib/yaml';
import { readPrinted } from '../files/printed';
import { messages } from './live-messages';

/** What `kubectl get` has printed to stdin, a file or a pipe. An empty List gives none. */
export function readLiveObjects(given: string): readonly Resource[] {
  const { documents, resources } = readPrinted(given);
  if (documents.length === 0) throw messages.failure('no-live-objects');
  const areObjects =
    documents.every((node) => node instanceof Mapping) && resources.every(({ kind, name }) => kind && name);
  if (!areObjects) throw messages.failure('not-live-objects');
  return resources;
}
