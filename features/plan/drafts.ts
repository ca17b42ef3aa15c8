/** Versions of objects that came after the base and may never be applied: in a commit on the way, or in an ignored file. */
import { Document, type Resource } from '../../lib/krm';
import { PROTECTIONS } from './compare/removals';
import { MANIFEST_EXTENSION } from '../../lib/repo/layout/files';
import { Stream, YamlError } from '../../lib/yaml';
import { Blobs, differencesInCommitsSince, isFileMode, type Revision } from '../../lib/repo';

function committedSinceBase({ top, base }: Revision): Buffer[] {
  const differences = base.mayHaveSuccessors ? differencesInCommitsSince(top, base.id) : [];
  const ids = differences
    .filter(({ path, newMode }) => MANIFEST_EXTENSION.test(path) && isFileMode(newMode))
    .map(({ newId }) => newId);
  const blobs = new Blobs(top);
  blobs.load(ids);
  return ids.map((id) => blobs.get(id));
}

function objectsIn(bytes: Buffer): Resource[] {
  try {
    return new Stream(bytes.toString()).documents.flatMap((node) => new Document(node).resources);
  } catch (error) {
    if (error instanceof YamlError) return [];
    throw error;
  }
}

/** Only from the files that mention a protecting annotation. */
export function protectedDrafts(revision: Revision): Resource[] {
  const { changed, after } = revision;
  const onDisk = changed.filter((path) => after.stat(path)?.kind === 'file').map((path) => after.read(path));
  const mentionsProtection = (bytes: Buffer): boolean => PROTECTIONS.some(({ key }) => bytes.includes(key));
  return [...committedSinceBase(revision), ...onDisk].filter(mentionsProtection).flatMap(objectsIn);
}
