/**
 * Finds users' paths that match nothing because of a slip. A field that has been stripped matches nothing too, and
 * leaves no trace, so only the spelling of the keys that are left can tell the two apart.
 */
import { distance } from 'fastest-levenshtein';
import type { Resource } from '../../../krm';
import { getIn, Mapping, type Node, type Path, Scalar } from '../../../yaml';
import { keyedPath } from '../../pairing';
import type { UserRule } from '../user-rules';
import { hasFreeKeys } from './free-keys';
import type { Stop } from './segment';

/** The details of the message `path-near-miss`. */
interface NearMiss {
  readonly resource: Resource;
  readonly path: string;
  readonly origin: string;
  /** The key that the object has. */
  readonly key: string;
  /** The path with that key, as far as its first wildcard or filter after it. */
  readonly spelling: string;
}

/** Shorter keys are all near each other. */
const MIN_LENGTH = 4;

/** Kubernetes' own fields that have no singular beside them, as `clusterIPs` has. */
const ONLY_PLURAL = new Set(['replicas', 'annotations', 'labels', 'finalizers', 'resources', 'args', 'tolerations']);

const PUNCTUATION = /[-_.]/g;

const lettersOf = (key: string): string => key.toLowerCase().replace(PUNCTUATION, '');

function areNeighboursSwapped(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2) === b;
}

/** One letter more, less, changed or out of place; or only case and punctuation. */
function isNear(wanted: string, key: string): boolean {
  const [a, b] = [lettersOf(wanted), lettersOf(key)];
  if (a === b) return a !== '';
  if (Math.max(a.length, b.length) < MIN_LENGTH || Math.abs(a.length - b.length) > 1) return false;
  return distance(a, b) === 1 || areNeighboursSwapped(a, b);
}

/** Digits, a letter that stands alone, or a capital at the end of a word. */
const NUMBERING = /\d+|(?<![a-zA-Z])[a-zA-Z](?![a-zA-Z])|(?<=[a-z])[A-Z](?![a-zA-Z])/g;

/** `key1`, `zone-a` and `diskB` without what numbers them. */
function stemOf(key: string): string {
  return key.replace(NUMBERING, '').replace(PUNCTUATION, '');
}

/** Whether people give these two names to different things in one map. */
function maySitTogether(wanted: string, key: string, map: Path): boolean {
  const areNumbered = lettersOf(wanted) !== lettersOf(key) && stemOf(wanted) === stemOf(key);
  const isPlural = key.toLowerCase() === `${wanted.toLowerCase()}s` && (hasFreeKeys(map) || !ONLY_PLURAL.has(key));
  const isSingular = wanted.toLowerCase() === `${key.toLowerCase()}s`;
  // As `HTTP_PROXY` and `http_proxy`.
  const areBothCases = hasFreeKeys(map) && (wanted === key.toUpperCase() || key === wanted.toUpperCase());
  return areNumbered || isPlural || isSingular || areBothCases;
}

/** What the object has in place of the path's first key that it lacks. */
function correct(root: Node, { path: wanted, isEnd }: Stop): { key: string; path: Path } | undefined {
  const depth = wanted.findIndex((_, last) => !getIn(root, wanted.slice(0, last + 1)));
  const [parent, missing, rest] = [wanted.slice(0, depth), wanted[depth], wanted.slice(depth + 1)];
  const map = getIn(root, parent);
  if (typeof missing !== 'string' || !(map instanceof Mapping)) return undefined;

  const dotted = [missing, ...rest].join('.');
  if (map.get(dotted)) return { key: dotted, path: [...parent, dotted] };
  // Stripping takes only a path's last key, so any other that is missing is no trace of it.
  const mayBeStripped = isEnd && rest.length === 0;
  const fits = (node: Node | undefined): boolean => node !== undefined && (isEnd || !(node instanceof Scalar));
  const key = map.keys.find(
    (each) =>
      isNear(missing, each) &&
      fits(getIn(map, [each, ...rest])) &&
      !(mayBeStripped && maySitTogether(missing, each, parent)),
  );
  return key === undefined ? undefined : { key, path: [...parent, key, ...rest] };
}

export class PathSlips {
  /** The paths that have matched in some object, which shows that they are spelt right. */
  private readonly proven = new Set<string>();
  /** By path: one for a rule that covers many objects, and one for each object that names the path itself. */
  private readonly suspects = new Map<string, Map<Resource | string, NearMiss>>();

  /** Looks at `object`, which is `resource` as it is built or as a cluster has it, before anything is stripped. */
  note(rules: readonly UserRule[], object: Node, resource: Resource): void {
    for (const { origin, isOwn, paths } of rules) {
      for (const { text, stops } of paths) {
        if (this.proven.has(text)) continue;
        const all = stops(object);
        if (all.some(({ path, isEnd }) => isEnd && getIn(object, path))) this.proven.add(text);
        const known = this.suspects.get(text) ?? new Map<Resource | string, NearMiss>();
        const scope = isOwn ? resource : origin;
        for (const stop of all) {
          const found = known.has(scope) ? undefined : correct(object, stop);
          if (!found) continue;
          const spelling = keyedPath(object, found.path);
          this.suspects.set(text, known.set(scope, { resource, path: text, origin, key: found.key, spelling }));
        }
      }
    }
  }

  /** Once every object has been noted. */
  get all(): NearMiss[] {
    return [...this.suspects].flatMap(([text, misses]) => (this.proven.has(text) ? [] : [...misses.values()]));
  }
}
