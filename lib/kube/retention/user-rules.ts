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
import { isTypeConfig, typeIn } from './federation';
import { compileFieldPath, type FieldPath } from './field-path';

const CONTROLLER_OWNED = 'krm-truce/controller-owned';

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
  readonly paths: readonly FieldPath[];
}

export class UserRules {
  private readonly compiled = new Map<string, FieldPath>();
  private readonly configured: readonly (UserRule & { applies: (views: readonly Resource[]) => boolean })[];
  private readonly typeConfigs: ReadonlyMap<string, { config: Resource }[]>;

  constructor({ paths = [], rules = [] }: UserRuleSettings, items: readonly Resource[]) {
    this.configured = [...rules, { paths }].flatMap((rule: (typeof rules)[number], position) => {
      const origin = position < rules.length ? `setting rules[${position}]` : 'setting paths';
      const [included, excluded] = [anyOf(rule.include ?? ['*']), anyOf(rule.exclude ?? [])];
      const applies = (views: readonly Resource[]): boolean => views.some(included) && !views.some(excluded);
      const compiled = rule.paths.map((path) => compileFieldPath(path, origin));
      return compiled.length === 0
        ? []
        : { ifAbsent: rule.ifAbsent, clusters: rule.clusters, origin, applies, paths: compiled };
    });
    const types = items
      .filter((item) => isTypeConfig(item) && item.annotation(CONTROLLER_OWNED) !== undefined)
      .flatMap((config) =>
        (['federatedType', 'targetType'] as const).map((field) => ({ config, type: typeIn(config, field) })),
      );
    this.typeConfigs = groupBy(types, ({ type }) => formatTypeName(type));
  }

  /** Compiles the paths that an annotation lists. Many objects list the same ones, so each is compiled once. */
  pathsIn(holder: Resource, key: string): FieldPath[] {
    return splitList(holder.annotation(key) ?? '').map((text) => (root) => {
      try {
        const path = this.compiled.get(text) ?? compileFieldPath(text, `the annotation ${key}`);
        this.compiled.set(text, path);
        return path(root);
      } catch (error) {
        throw error instanceof InputError ? new InputError(error.message, holder, [...ANNOTATIONS, key]) : error;
      }
    });
  }

  /** `manifest` is what the resource stands for: itself, unless it is a wrapper. */
  for(resource: Resource, manifest: Resource): UserRule[] {
    const configs = this.typeConfigs.size === 0 ? [] : (this.typeConfigs.get(formatTypeName(resource)) ?? []);
    const holders = (resource === manifest ? [resource] : [resource, manifest]).filter(
      (holder) => holder.annotation(CONTROLLER_OWNED) !== undefined && !isTypeConfig(holder),
    );
    if (holders.length + configs.length + this.configured.length === 0) return [];
    return [
      ...holders.map((holder) => ({
        origin: `the annotation ${CONTROLLER_OWNED}`,
        paths: this.pathsIn(holder, CONTROLLER_OWNED),
      })),
      ...configs.map(({ config }) => ({ origin: config.toString(), paths: this.pathsIn(config, CONTROLLER_OWNED) })),
      ...this.configured.filter(({ applies }) => applies([resource, manifest])),
    ];
  }
}
