import { ANNOTATIONS, type Resource } from '../../lib/krm';
import { OWNING_INVENTORY } from '../../lib/kube/keys';
import { outermost, PathSet } from '../../lib/kube/retention/path-set';
import type { Claim } from '../../lib/kube/retention/retention';
import { SERVER_FIELDS } from '../../lib/kube/retention/server-fields';
import type { Target } from '../../lib/kube/retention/target';
import { formatPath, type Node, type Path, toPointer } from '../../lib/yaml';
import type { Report } from './messages';
import { NEW_ELEMENT, pairPath } from '../../lib/kube/pairing';

/** An object as one cluster has it. */
export interface Sighting {
  readonly cluster: string;
  readonly live: Resource;
}

/** A claimed live value, with its path in the manifest. */
export interface LiveValue extends Claim {
  readonly value: Node;
}

/** kpt disowns an object that loses this annotation, so it needs no rule. */
export const OWNERSHIP: Claim = { path: [...ANNOTATIONS, OWNING_INVENTORY], owner: 'kpt' };

const NEVER_COPIED = new PathSet(SERVER_FIELDS);

export function liveValues(
  { resource, manifest }: Pick<Target, 'resource' | 'manifest'>,
  live: Resource,
  claims: readonly Claim[],
  report: Report,
): LiveValue[] {
  const appended = new Map<string, number>();
  const placed = (path: Path): Path => {
    if (path.at(-1) !== NEW_ELEMENT) return path;
    const list = path.slice(0, -1);
    const position = appended.get(toPointer(list)) ?? manifest.list(...list).length;
    appended.set(toPointer(list), position + 1);
    return [...list, position];
  };
  // A user's rule may say `ifAbsent` about a field that a built-in rule claims too, so those come first.
  const wanted = claims
    .filter(({ path, rule }) => !rule?.neverRetained && !NEVER_COPIED.covers(path))
    .sort((a, b) => Number(a.rule !== undefined) - Number(b.rule !== undefined));
  return outermost(wanted).flatMap((claim) => {
    const value = live.get(...claim.path);
    const path = pairPath(claim.path, live.node, manifest.node);
    if (path === 'keyless') report('list-without-keys', { resource, path: formatPath(claim.path) });
    return value && typeof path !== 'string' ? { ...claim, path: placed(path), value } : [];
  });
}
