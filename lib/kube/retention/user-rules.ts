/** The fields that users name: in the config, or in an annotation. */
import { anyOf, indexBySelector, isTransient, type Resource, type Selection } from '../../krm';
import { entriesOf, type Path } from '../../yaml';
import type { Claim } from './claim';
import { pathsInAnnotation } from './paths/annotation';
import { compileFieldPath, type FieldPath } from './paths/field-path';
import type { Target } from './target';

export const CONTROLLER_OWNED = 'krm-truce/controller-owned';

type RuleOptions = Pick<Claim, 'ifAbsent' | 'clusters'>;

export interface UserRuleSettings {
  readonly paths?: readonly string[];
  readonly rules?: readonly (Selection & RuleOptions & { readonly paths: readonly string[] })[];
}

export interface UserRule extends RuleOptions {
  /** Where it was written. */
  readonly origin: string;
  /** Whether it is the object's own annotation, and so is about no other object. */
  readonly isOwn?: boolean;
  /** Whether it is an annotation, as `truce owners --write` leaves one. That says who owns a field, not that it can go. */
  readonly isRecord?: boolean;
  readonly paths: readonly FieldPath[];
}

export interface UserClaim extends Claim, Pick<UserRule, 'isRecord'> {}

/** A user's rule does not say who the owner is. */
export function ownerBy({ origin }: UserRule): string {
  return `a controller, as ${origin} says`;
}

const RESERVED = /^(krm-truce|config\.kubernetes\.io|(internal|kustomize)\.(config\.k8s\.io|kpt\.dev))\//;

/** The orchestrator's keys and ours are nobody else's, so a claim on a whole map is a claim on its other keys. */
function withoutReservedKeys(path: Path, object: Resource): Path[] {
  const [metadata, map, key] = path;
  if (metadata !== 'metadata' || (map !== 'annotations' && map !== 'labels')) return [path];
  const keys = key === undefined ? entriesOf(object.nodeAt(...path)).map(([each]) => each) : [String(key)];
  return keys.filter((each) => !isTransient(each) && !RESERVED.test(each)).map((each) => [metadata, map, each]);
}

/** The fields that the rule names and the object has. */
export function claimsBy(rule: UserRule, object: Resource): UserClaim[] {
  const { paths, ifAbsent, clusters, isRecord } = rule;
  const found = paths.flatMap(({ find }) => find(object.node)).flatMap((path) => withoutReservedKeys(path, object));
  return found.map((path) => ({ path, owner: ownerBy(rule), ifAbsent, clusters, isRecord }));
}

type ConfiguredRule = NonNullable<UserRuleSettings['rules']>[number];

/** Finds the rules for an object, in their order. A selector may name any of its views. */
type RuleFinder = (views: readonly Resource[]) => UserRule[];

function compile(rules: readonly (ConfiguredRule & { readonly origin: string })[]): RuleFinder {
  const includes = rules.flatMap(({ include = ['*'], exclude = [], paths, origin, ifAbsent, clusters }, position) => {
    const rule = { origin, ifAbsent, clusters, paths: paths.map((path) => compileFieldPath(path, origin)) };
    const entry = { rule, position, isExcluded: anyOf(exclude) };
    return include.map((selector) => ({ selector, entry }));
  });
  const including = indexBySelector(includes, ({ selector }) => selector);
  return (views) =>
    [...new Set(views.flatMap(including).map(({ entry }) => entry))]
      .filter(({ isExcluded }) => !views.some(isExcluded))
      .sort((a, b) => a.position - b.position)
      .map(({ rule }) => rule);
}

export class UserRules {
  private readonly ownedPathsIn = pathsInAnnotation(CONTROLLER_OWNED);
  private readonly configuredFor: RuleFinder | undefined;

  constructor({ paths = [], rules = [] }: UserRuleSettings) {
    const configured = rules.map((rule, position) => ({ ...rule, origin: `setting rules[${position}]` }));
    if (paths.length > 0) configured.push({ paths, origin: 'setting paths' });
    this.configuredFor = configured.length === 0 ? undefined : compile(configured);
  }

  /** `inFile` is the object before any kustomization has renamed it, which a selector may mean as well. */
  for({ resource, manifest, annotated }: Target, inFile: Resource): UserRule[] {
    const holders = annotated.filter((holder) => holder.annotation(CONTROLLER_OWNED) !== undefined);
    const inAnnotations = holders.map((holder) => {
      const isOwn = holder === resource || holder === manifest;
      const origin = isOwn ? `the annotation ${CONTROLLER_OWNED}` : holder.toString();
      return { origin, isOwn, isRecord: true, paths: this.ownedPathsIn(holder) };
    });
    return [...inAnnotations, ...(this.configuredFor?.([...new Set([resource, manifest, inFile])]) ?? [])];
  }
}
