import type { Resource } from '../../krm';
import { Mapping } from '../../yaml';
import { printedFile, readPrinted, STDIN_PATH } from './printed';
import { messages } from '../messages';

/** What `kubectl get` has printed to stdin, a file or a pipe. An empty List gives none. */
export function readLiveObjects(given: string): readonly Resource[] {
  const { documents, resources } = readPrinted(given);
  const place = given === STDIN_PATH ? {} : { file: printedFile(given) };
  if (documents.length === 0) throw messages.failure('no-live-objects', place);
  const areObjects =
    documents.every((node) => node instanceof Mapping) && resources.every(({ kind, name }) => kind && name);
  if (!areObjects) throw messages.failure('not-live-objects', place);
  return resources;
}
