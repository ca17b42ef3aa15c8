/** The built-in rules as the settings have switched them. */
import { formatTypeName, matcher, type Resource } from '../../krm';
import type { Path } from '../../yaml';
import { messages } from '../messages';
import { isExported } from './evidence';
import { placeFinder } from '../field-pattern';
import { AS_DESCRIBED, type Need, type PlacesIn, type Rule, type Subject } from './rule';
import { RULES } from './rules';

/** The settings that name rules. */
export interface Switches {
  readonly enable?: readonly string[];
  readonly disable?: readonly string[];
}

/** A rule whose evidence holds. */
export interface Match {
  readonly rule: Rule;
  readonly owner: string;
  /** Where the owned fields would be, needed ones too; the object may lack some. */
  readonly fields: readonly Path[];
  /** What the manifest cannot do without; `needFor` gives a field's entry. */
  readonly needs: readonly Need[];
  /** The fields on whose value the manifest and the owner agree. */
  readonly agreed: readonly Path[];
  /** Nothing is edited on its account: the rule waits to be enabled, or there is a `keptBecause`. */
  readonly dormant: boolean;
  readonly caveat: string | undefined;
  readonly keptBecause: string | undefined;
}

/** A rule whose evidence only seems to hold. */
export interface Objection {
  readonly rule: Rule;
  readonly fields: readonly Path[];
  /** Completes "because …". */
  readonly reason: string;
}

/** A rule, narrowed to one type. */
interface TypedRule {
  readonly rule: Rule;
  readonly placesIn: PlacesIn;
  readonly needsExport: boolean;
}

const NONE: readonly never[] = [];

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

  isDormant({ on, name }: Rule): boolean {
    return on === 'dormant' && !this.enable.includes(name);
  }

  private narrowTo(manifest: Resource): TypedRule[] {
    return this.active.flatMap((rule) => {
      const [, patterns] = Object.entries(rule.fields).find(([type]) => matcher(type)(manifest)) ?? [];
      if (!patterns) return [];
      const findPlaces = placeFinder(patterns);
      const placesIn: PlacesIn = (object) => findPlaces(object.node);
      return { rule, placesIn, needsExport: rule.on === 'exported' && !this.enable.includes(rule.name) };
    });
  }

  private rulesFor(manifest: Resource): readonly TypedRule[] {
    const type = formatTypeName(manifest);
    const rules = this.byType.get(type) ?? this.narrowTo(manifest);
    this.byType.set(type, rules);
    return rules;
  }

  matches(subject: Subject): Match[] {
    const matches: Match[] = [];
    for (const { rule, placesIn, needsExport } of this.rulesFor(subject.manifest)) {
      if (needsExport && !isExported(subject.manifest)) continue;
      const found = rule.find ? rule.find(subject, placesIn) : AS_DESCRIBED;
      if (!found) continue;
      const { owner = rule.owner, fields = placesIn(subject.object), agreed = NONE, caveat, keptBecause } = found;
      const needs =
        keptBecause === undefined ? (found.needs ?? rule.needs ?? NONE) : [{ field: [], because: keptBecause }];
      const dormant = keptBecause !== undefined || this.isDormant(rule);
      matches.push({ rule, owner, fields, needs, agreed, dormant, caveat, keptBecause });
    }
    return matches;
  }

  mayObjectTo(manifest: Resource): boolean {
    return this.rulesFor(manifest).some(({ rule }) => rule.objection && !this.isDormant(rule));
  }

  objections(subject: Subject): Objection[] {
    const objections: Objection[] = [];
    for (const { rule, placesIn } of this.rulesFor(subject.manifest)) {
      const reason = rule.objection && !this.isDormant(rule) ? rule.objection(subject) : undefined;
      if (reason !== undefined) objections.push({ rule, reason, fields: placesIn(subject.object) });
    }
    return objections;
  }
}
