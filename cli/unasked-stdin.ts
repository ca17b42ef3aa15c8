/**
 * A command without a path works on the current folder and prints no manifests. Whoever has piped some in expects them
 * back, and Helm 3 takes their absence for a release with no objects, and deletes them all.
 */
import type { Result } from '../lib/krm';
import { peekAtStdin } from '../lib/krm/peek';
import { isHelmOutput } from '../lib/repo';
import { messages } from './messages';

/** One key will do, since the writer may be in the middle of the first object. */
const OBJECT_KEY = /(^|[\s{,])["']?(apiVersion|kind|metadata)["']?\s*:/;

/** A line that is more than a comment, a document marker or an opening bracket. */
const CONTENT = /^(?!\s*(#|---|[{[]?\s*$))/m;

function isManifests(text: string): boolean {
  return OBJECT_KEY.test(text) || isHelmOutput(text);
}

/** Throws if manifests wait on stdin. Returns a note if something else did, and is gone now. */
export function refusePipedManifests(): Result[] {
  const { text, isUsedUp } = peekAtStdin((start) => isManifests(start) || CONTENT.test(start));
  if (isManifests(text)) throw messages.failure('manifests-without-dash');
  return isUsedUp ? [messages.result('stdin-used-up')] : [];
}
