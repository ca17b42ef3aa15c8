/** The built-in rules as the settings have switched them. */
import { formatTypeName, matcher, type Resource } from '../../krm';
import { startsWith } from '../../yaml';
import { overlaps, placeFinder } from '../field-pattern';
import { messages } from '../messages';
import type { RuleClaim, Unclaimed } from './claim';
import { isExported } from './evidence';
import { AS_DESCRIBED, type PlacesIn, type Rule, type RuleContext } from './rule';
import { RULES } from './rules';

/** The settings that name rules. */
export interface Switches {
  readonly enable?: readonly string[];
  readonly disable?: readonly string[];
}

/** A rule, narrowed to one type. */
interface TypedRule {
  readonly rule: Rule;
  readonly placesIn: PlacesIn;
}

export class RuleSet {
  private readonly byType = new Map<string, readonly TypedRule[]>();
  private readonly enable: readonly string[];
  /** Those that are not switched off, dormant ones included. */
  readonly active: readonly Rule[];

  constructor({ enable = [], disable = [] }: Switches) {
    const both = enable.find((name) => disable.includes(name));
    if (both !== undefined) throw messages.failure('rule-on-and-off', { rule: both });
    this.enable = enable;
    this.active = RULES.filter(({ name, on }) => enable.includes(name) || (on !== 'none' && !disable.includes(name)));
  }

  /** Naming a rule in `enable` switches it on for all objects. */
  scopeOf({ on, name }: Rule): Rule['on'] {
    return this.enable.includes(name) ? 'all' : on;
  }

  private narrowTo(manifest: Resource): TypedRule[] {
    return this.active.flatMap((rule) => {
      const [, patterns] = Object.entries(rule.fields).find(([type]) => matcher(type)(manifest)) ?? [];
      if (!patterns) return [];
      const findPlaces = placeFinder(patterns);
      return { rule, placesIn: (object) => findPlaces(object.node) };
    });
  }

  private rulesFor(manifest: Resource): readonly TypedRule[] {
    const type = formatTypeName(manifest);
    const rules = this.byType.get(type) ?? this.narrowTo(manifest);
    this.byType.set(type, rules);
    return rules;
  }

  /** The fields of the rules whose evidence holds, dormant ones included, whether or not the object has them. */
  claims(context: RuleContext): RuleClaim[] {
    const claims: RuleClaim[] = [];
    for (const { rule, placesIn } of this.rulesFor(context.manifest)) {
      const scope = this.scopeOf(rule);
      if (scope === 'exported' && !isExported(context.manifest)) continue;
      const found = rule.find ? rule.find(context, placesIn) : AS_DESCRIBED;
      if (!found) continue;
      const { owner = rule.owner, fields = placesIn(context.object), needs = rule.needs, caveat, reasonToKeep } = found;
      const dormant = scope === 'dormant' || reasonToKeep !== undefined;
      for (const path of fields) {
        const need = needs?.find(({ field }) => overlaps(field, path));
        const isAgreed = found.agreed?.some((each) => startsWith(path, each)) ?? false;
        claims.push({ path, owner, rule, caveat, dormant, need, isAgreed, reasonToKeep });
      }
    }
    return claims;
  }

  /** The fields of the rules whose evidence only seems to hold. */
  objections(context: RuleContext): Unclaimed[] {
    return this.rulesFor(context.manifest).flatMap(({ rule, placesIn }) => {
      const reason = rule.objection && this.scopeOf(rule) !== 'dormant' ? rule.objection(context) : undefined;
      return reason === undefined ? [] : placesIn(context.object).map((path) => ({ path, rule, reason }));
    });
  }
}
