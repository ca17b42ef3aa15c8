/** The fields that users name: in the config, on an object, or on a FederatedTypeConfig. */
import { anyOf, formatTypeName, groupBy, indexBySelector, type Resource, type Selection } from '../../krm';
import { isTypeConfig, typeIn } from './federation';
import { pathsInAnnotation } from './paths/annotation';
import { compileFieldPath, type FieldPath } from './paths/field-path';
import type { Target } from './target';

export const CONTROLLER_OWNED = 'krm-truce/controller-owned';

export interface RuleOptions {
  readonly ifAbsent?: boolean | undefined;
  readonly clusters?: readonly string[] | undefined;
}

export interface UserRuleSettings {
  readonly paths?: readonly string[];
  readonly rules?: readonly (Selection & RuleOptions & { readonly paths: readonly string[] })[];
}

export interface UserRule extends RuleOptions {
  /** Where it was written. */
  readonly origin: string;
  /** Whether it is the object's own annotation, and so is about no other object. */
  readonly isOwn?: boolean;
  readonly paths: readonly FieldPath[];
}

/** A user's rule does not say who the owner is. Completes "owned by …". */
export function ownerBy({ origin }: UserRule): string {
  return `a controller, as ${origin} says`;
}

type ConfiguredRule = NonNullable<UserRuleSettings['rules']>[number];

/** Finds the rules for an object, in their order. A selector may name any of its views, as a wrapper or what it stands for. */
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

function namesOwnedFields(holder: Resource): boolean {
  return holder.annotation(CONTROLLER_OWNED) !== undefined;
}

export class UserRules {
  private readonly ownedPathsIn = pathsInAnnotation(CONTROLLER_OWNED);
  private readonly configuredFor: RuleFinder | undefined;
  /** The annotated FederatedTypeConfigs, under both of the types that each names. */
  private readonly typeConfigs: ReadonlyMap<string, { config: Resource }[]>;

  constructor({ paths = [], rules = [] }: UserRuleSettings, items: readonly Resource[]) {
    const configured = rules.map((rule, position) => ({ ...rule, origin: `setting rules[${position}]` }));
    if (paths.length > 0) configured.push({ paths, origin: 'setting paths' });
    this.configuredFor = configured.length === 0 ? undefined : compile(configured);
    const types = items
      .filter((item) => isTypeConfig(item) && namesOwnedFields(item))
      .flatMap((config) => [
        { config, type: typeIn(config, 'federatedType') },
        { config, type: typeIn(config, 'targetType') },
      ]);
    this.typeConfigs = groupBy(types, ({ type }) => formatTypeName(type));
  }

  /** `inFile` is the object before any kustomization has renamed it, which a selector may mean as well. */
  for({ wrapper, manifest }: Target, inFile: Resource): UserRule[] {
    const views = wrapper ? [wrapper, manifest] : [manifest];
    const annotated = views.filter((view) => namesOwnedFields(view) && !isTypeConfig(view));
    const configs =
      this.typeConfigs.size === 0 ? [] : (this.typeConfigs.get(formatTypeName(wrapper ?? manifest)) ?? []);
    if (annotated.length + configs.length === 0 && !this.configuredFor) return [];
    return [
      ...annotated.map((holder) => ({
        origin: `the annotation ${CONTROLLER_OWNED}`,
        isOwn: true,
        paths: this.ownedPathsIn(holder),
      })),
      ...configs.map(({ config }) => ({ origin: config.toString(), paths: this.ownedPathsIn(config) })),
      ...(this.configuredFor?.([...views, inFile]) ?? []),
    ];
  }
}
