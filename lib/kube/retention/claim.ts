import type { Resource } from '../../krm';
import { getIn, type Path, startsWith } from '../../yaml';
import type { Hazard, NeededField, Rule } from './rule';
import { hazardByFieldName } from './rules';

/** A field that somebody else owns. The object may lack it. */
export interface Claim {
  readonly path: Path;
  readonly owner: string;
  /** The built-in rule, if it was one. */
  readonly rule?: Rule;
  /** The options of a user's rule. */
  readonly ifAbsent?: boolean | undefined;
  readonly clusters?: readonly string[] | undefined;
  /** Why the evidence may not hold wherever the object goes. Such a field is never edited. */
  readonly caveat?: string | undefined;
  /** Nothing is edited on its account: the rule waits to be enabled, or there is a `reasonToKeep`. */
  readonly dormant?: boolean;
  /** Why the manifest cannot do without the field, if so. No built-in rule strips it then. */
  readonly need?: NeededField | undefined;
  /** The manifest has the very value that the owner writes. */
  readonly isAgreed?: boolean;
  /** Why neither stripping nor retaining touches the manifest's value, and the cure. */
  readonly reasonToKeep?: string | undefined;
}

export interface RuleClaim extends Claim {
  readonly rule: Rule;
}

/** A field that a user would take to be owned, by evidence that has no effect in the cluster. */
export interface Unclaimed {
  readonly path: Path;
  readonly rule: Rule;
  /** Why the evidence is none, and the cure. */
  readonly reason: string;
}

/** Those of the fields that the object has. */
export function presentIn<T extends { readonly path: Path }>(object: Resource, fields: readonly T[]): T[] {
  return fields.filter(({ path }) => getIn(object.node, path));
}

/** What the first apply does once the field has left the manifest. */
export function hazardOf({ path, rule }: Claim): Hazard | undefined {
  return rule ? rule.hazard : hazardByFieldName(path);
}

/** Why the manifest cannot do without a field at, in or around the path. */
export function needAround(path: Path, claims: readonly Claim[]): NeededField | undefined {
  return claims.find((claim) => claim.need && (startsWith(claim.path, path) || startsWith(path, claim.path)))?.need;
}
