/** The fields that users name: in the config, on an object, or on a FederatedTypeConfig. */
import {
  ANNOTATIONS,
  anyOf,
  formatTypeName,
  groupBy,
  InputError,
  type Resource,
  type Selection,
  splitList,
} from '../../krm';
import type { Node } from '../../yaml';
import { isTypeConfig, typeIn } from './federation';
import { compileFieldPath, type FieldPath } from './field-path';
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

/** One of the paths in an annotation. */
export interface PathLine {
  readonly text: string;
  readonly find: FieldPath;
}

type ConfiguredRule = NonNullable<UserRuleSettings['rules']>[number];

interface SelectiveRule extends UserRule {
  /** A selector may name a wrapper or what it stands for. */
  readonly appliesTo: (views: readonly Resource[]) => boolean;
}

function compile(
  { include = ['*'], exclude = [], paths, ifAbsent, clusters }: ConfiguredRule,
  origin: string,
): SelectiveRule {
  const included = anyOf(include);
  const excluded = anyOf(exclude);
  return {
    origin,
    ifAbsent,
    clusters,
    paths: paths.map((path) => compileFieldPath(path, origin)),
    appliesTo: (views) => views.some(included) && !views.some(excluded),
  };
}

function namesOwnedFields(holder: Resource): boolean {
  return holder.annotation(CONTROLLER_OWNED) !== undefined;
}

export class UserRules {
  private readonly compiled = new Map<string, FieldPath>();
  private readonly configured: readonly SelectiveRule[];
  /** The annotated FederatedTypeConfigs, under both of the types that each names. */
  private readonly typeConfigs: ReadonlyMap<string, { config: Resource }[]>;

  constructor({ paths = [], rules = [] }: UserRuleSettings, items: readonly Resource[]) {
    const perType = rules.map((rule, position) => compile(rule, `setting rules[${position}]`));
    this.configured = paths.length === 0 ? perType : [...perType, compile({ paths }, 'setting paths')];
    const types = items
      .filter((item) => isTypeConfig(item) && namesOwnedFields(item))
      .flatMap((config) => [
        { config, type: typeIn(config, 'federatedType') },
        { config, type: typeIn(config, 'targetType') },
      ]);
    this.typeConfigs = groupBy(types, ({ type }) => formatTypeName(type));
  }

  /** The paths that an annotation lists. Many objects list the same ones, so each is compiled once. */
  linesIn(holder: Resource, key: string): PathLine[] {
    return splitList(holder.annotation(key) ?? '').map((text) => {
      const use = <T>(work: (path: FieldPath) => T): T => {
        try {
          const path = this.compiled.get(text) ?? compileFieldPath(text, `the annotation ${key}`);
          this.compiled.set(text, path);
          return work(path);
        } catch (error) {
          throw error instanceof InputError ? error.at({ resource: holder, field: [...ANNOTATIONS, key] }) : error;
        }
      };
      const find: FieldPath = Object.assign((root: Node) => use((path) => path(root)), {
        text,
        places: (root: Node) => use((path) => path.places(root)),
        stops: (root: Node) => use((path) => path.stops(root)),
      });
      return { text, find };
    });
  }

  private ownedPathsIn(holder: Resource): FieldPath[] {
    return this.linesIn(holder, CONTROLLER_OWNED).map(({ find }) => find);
  }

  /** `inFile` is the object before any kustomization has renamed it, which a selector may mean as well. */
  for({ wrapper, manifest }: Target, inFile: Resource): UserRule[] {
    const views = wrapper ? [wrapper, manifest] : [manifest];
    const annotated = views.filter((view) => namesOwnedFields(view) && !isTypeConfig(view));
    const configs =
      this.typeConfigs.size === 0 ? [] : (this.typeConfigs.get(formatTypeName(wrapper ?? manifest)) ?? []);
    if (annotated.length + configs.length + this.configured.length === 0) return [];
    return [
      ...annotated.map((holder) => ({
        origin: `the annotation ${CONTROLLER_OWNED}`,
        isOwn: true,
        paths: this.ownedPathsIn(holder),
      })),
      ...configs.map(({ config }) => ({ origin: config.toString(), paths: this.ownedPathsIn(config) })),
      ...this.configured.filter((rule) => rule.appliesTo([...views, inFile])),
    ];
  }
}
