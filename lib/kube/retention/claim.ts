import { isTransient, type Resource } from '../../krm';
import { entriesOf, getIn, type Path, startsWith } from '../../yaml';
import { type Hazard, needFor, type Rule } from './rule';
import type { Match } from './rule-set';
import { hazardByFieldName } from './rules';
import type { RuleOptions } from './user-rules';

/** A field that somebody else owns. */
export interface Claim extends RuleOptions {
  readonly path: Path;
  readonly owner: string;
  /** The built-in rule, if it was one. */
  readonly rule?: Rule;
  /** Why the evidence may not hold wherever the object goes. Such a field is never edited. */
  readonly caveat?: string | undefined;
  /** Neither stripping nor retaining edits the field on this claim's account. */
  readonly dormant?: boolean;
  /** Why the manifest cannot do without the field, if so. No built-in rule strips it then. */
  readonly needed?: string | undefined;
  /** Why neither stripping nor retaining touches the manifest's value, and the cure. */
  readonly keptBecause?: string | undefined;
}

/** What the first apply does once the field has left the manifest. */
export function hazardOf({ path, rule }: Claim): Hazard | undefined {
  return rule ? rule.hazard : hazardByFieldName(path);
}

const RESERVED = /^(krm-truce|config\.kubernetes\.io|(internal|kustomize)\.(config\.k8s\.io|kpt\.dev))\//;

/** The orchestrator's keys and ours are nobody else's, so a claim on a whole map is a claim on its other keys. */
export function withoutReservedKeys(path: Path, object: Resource): Path[] {
  const [metadata, map, key] = path;
  if (metadata !== 'metadata' || (map !== 'annotations' && map !== 'labels')) return [path];
  const keys = key === undefined ? entriesOf(object.get(...path)).map(([each]) => each) : [String(key)];
  return keys.filter((each) => !isTransient(each) && !RESERVED.test(each)).map((each) => [metadata, map, each]);
}

export function claimOn(path: Path, { rule, owner, needs, dormant, caveat, keptBecause }: Match): Claim {
  return { path, owner, rule, caveat, dormant, needed: needFor(needs, path)?.because, keptBecause };
}

/** Why the manifest cannot do without a field at, in or around the path, by the built-in rules. Completes "since …". */
export function whyNeeded(matches: readonly Match[], path: Path): string | undefined {
  const needs = matches.flatMap((match) => {
    const touched = match.fields.filter((field) => startsWith(field, path) || startsWith(path, field));
    return touched.flatMap((field) => needFor(match.needs, field) ?? []);
  });
  return needs[0]?.because;
}

export function claimsOnPresentFields(matches: readonly Match[], object: Resource): Claim[] {
  const claims: Claim[] = [];
  // This runs for every object, and most of the fields that it looks for are in `metadata`.
  const metadata = object.get('metadata');
  const isPresent = (path: Path): boolean =>
    (path[0] === 'metadata' ? getIn(metadata, path.slice(1)) : getIn(object.node, path)) !== undefined;
  for (const match of matches) {
    for (const path of match.fields) if (isPresent(path)) claims.push(claimOn(path, match));
  }
  return claims;
}
