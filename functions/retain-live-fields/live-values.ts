import { ANNOTATIONS, type Resource } from '../../lib/krm';
import { OWNING_INVENTORY } from '../../lib/kube/keys';
import { NEW_ELEMENT, pairPath } from '../../lib/kube/pairing';
import { outermost, PathSet } from '../../lib/kube/retention/path-set';
import type { Claim } from '../../lib/kube/retention/claim';
import { SERVER_FIELDS } from '../../lib/kube/retention/server-fields';
import type { LiveValue, Target } from '../../lib/kube/retention/target';
import { formatPath, type Path, toPointer } from '../../lib/yaml';
import type { Run } from './messages';

/** kpt disowns an object that loses this annotation, so it needs no rule. */
export const INVENTORY_CLAIM: Claim = { path: [...ANNOTATIONS, OWNING_INVENTORY], owner: 'kpt' };

const NEVER_COPIED = new PathSet(SERVER_FIELDS);

export function liveValues(
  { resource, manifest }: Pick<Target, 'resource' | 'manifest'>,
  live: Resource,
  claims: readonly Claim[],
  report: Run['report'],
): LiveValue[] {
  // Elements that the manifest lacks go to the end of their list. By list, this has the next free position.
  const appended = new Map<string, number>();
  const placed = (path: Path): Path => {
    if (path.at(-1) !== NEW_ELEMENT) return path;
    const list = path.slice(0, -1);
    const position = appended.get(toPointer(list)) ?? manifest.list(...list).length;
    appended.set(toPointer(list), position + 1);
    return [...list, position];
  };
  const wanted = claims.filter(({ path, rule }) => !rule?.neverRetained && !NEVER_COPIED.covers(path));
  // A user's rule may say `ifAbsent` about a field that a built-in rule claims too, so users' rules come first.
  const usersFirst = [...wanted.filter(({ rule }) => !rule), ...wanted.filter(({ rule }) => rule)];
  return outermost(usersFirst).flatMap((claim) => {
    const value = live.nodeAt(...claim.path);
    const path = pairPath(claim.path, live.node, manifest.node);
    if (path === 'keyless') report('list-without-keys', { resource, path: formatPath(claim.path) });
    return value && typeof path !== 'string' ? { path: placed(path), value, ifAbsent: claim.ifAbsent } : [];
  });
}
