/**
 * A command without a path works on the current folder and prints no manifests. Whoever has piped some in expects them
 * back, and Helm 3 takes their absence for a release with no objects, and deletes them all.
 */
import type { Result } from '../lib/krm';
import { peekAtFile, takeFromPipe } from '../lib/krm/peek';
import { isTerminal, PIPE_BYTES, STDOUT } from '../lib/krm/stdio';
import { canPutBack, isHelmOutput, kindOfStdin, parentSharesStdin, putBack } from '../lib/repo';
import { messages } from './messages';

/** How long a slow writer has, from the start of this process. */
const PATIENCE_SECONDS = 0.5;

/** What may stand before the first key: comments, directives, document markers, and the start of a list or a map. */
const OPENING = /^(?:[\s{[-]|[#%].*)*/;
const STARTS_WITH_KEY = /^(?:"[^"\n]*"\s*:|'?[\w./$-]+'?:(?:\s|$))/;

/** One key will do, since the writer may be in the middle of the first object. */
const OBJECT_KEY = /(^|[\s{,])["']?(apiVersion|kind|metadata)["']?\s*:/;

export interface Effort {
  /** Whether a silent writer gets some time. */
  readonly waits: boolean;
  /** Whether to read also where the system cannot keep the text for another reader. */
  readonly mayUseUp: boolean;
}

function refuseManifests(bytes: Buffer): void {
  const start = bytes.toString('utf8', 0, PIPE_BYTES);
  const isFromHelm = start.startsWith('---') && isHelmOutput(start);
  const startsAsObject = STARTS_WITH_KEY.test(start.replace(OPENING, '')) && OBJECT_KEY.test(start);
  if (isFromHelm || startsAsObject) throw messages.failure('manifests-without-dash');
}

/** Throws if manifests wait on stdin. Returns a warning if something else did, and is gone now. */
export function refusePipedManifests({ waits, mayUseUp }: Effort): Result[] {
  const kind = kindOfStdin();
  if (kind === 'file') refuseManifests(peekAtFile());
  if (kind === 'file' || kind === undefined) return [];

  const isShared = parentSharesStdin();
  // A socket takes nothing back, and Helm uses none.
  if (kind === 'socket' && isShared) return [];
  const takesBack = kind === 'pipe' && canPutBack();
  const isHarmless = takesBack || isShared === false;
  // Using up the input is worth it only where a program may take the output for an answer.
  if (!isHarmless && (!mayUseUp || isTerminal(STDOUT))) return [];

  const taken = takeFromPipe(
    (text) => waits && text.replace(OPENING, '') === '' && process.uptime() < PATIENCE_SECONDS,
  );
  refuseManifests(taken.bytes);
  const isKept = taken.bytes.length === 0 || (takesBack && putBack(taken));
  return isKept ? [] : [messages.result('stdin-used-up')];
}
