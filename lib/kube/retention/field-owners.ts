import { ANNOTATIONS, type Resource } from '../../krm';
import { entriesOf, Mapping, type Path } from '../../yaml';
import { type Claim, presentIn, type RuleClaim, type Unclaimed } from './claim';
import type { Evidence } from './evidence';
import { PathSet } from './path-set';
import type { PathSlips } from './paths/path-slips';
import type { RuleContext } from './rule';
import type { RuleSet } from './rule-set';
import type { Target } from './target';
import { claimsBy, type UserClaim, type UserRules } from './user-rules';

/** What all objects of a run share. */
interface AllRules {
  readonly rules: RuleSet;
  readonly userRules: UserRules;
  readonly pathSlips: PathSlips;
}

/**
 * Who owns the fields of an object as one deployment builds it. Each question is about the manifest, or about another
 * `object` in its place, such as its live counterpart in `cluster`.
 */
export class FieldOwners {
  constructor(
    private readonly all: AllRules,
    readonly target: Target,
    private readonly evidence: Evidence,
  ) {}

  private contextOf(object: Resource, cluster: string | undefined): RuleContext {
    const { manifest, template, retained } = this.target;
    const live = object === manifest ? undefined : object;
    const annotations = template ? template.annotationsIn(cluster, live) : manifest.nodeAt(...ANNOTATIONS);
    // A template's retained values are in its overrides.
    const isRetained = (path: Path): boolean => !template && retained().earlier.covers(path);
    return { manifest, object, annotations, evidence: this.evidence, isRetained };
  }

  /** By the built-in rules, whether or not the object has the fields. */
  byRules(object = this.target.manifest, cluster?: string): RuleClaim[] {
    return this.all.rules.claims(this.contextOf(object, cluster));
  }

  /** The fields that the object has and the user's rules name. */
  byUser(object = this.target.manifest, cluster?: string): UserClaim[] {
    const { inFile } = this.evidence;
    const rules = this.all.userRules.for(this.target, inFile);
    this.all.pathSlips.note(rules, object.node, inFile);
    return rules
      .filter(({ clusters }) => cluster === undefined || (clusters?.includes(cluster) ?? true))
      .flatMap((rule) => claimsBy(rule, object));
  }

  /** The owned fields that the object has, by any rule. */
  claims(object = this.target.manifest, cluster?: string): Claim[] {
    return [...presentIn(object, this.byRules(object, cluster)), ...this.byUser(object, cluster)];
  }

  /** The rules that the manifest's annotations would call on if they all arrived, whether or not those would then hold. */
  private byDroppedAnnotations(context: RuleContext): Unclaimed[] {
    const { rules } = this.all;
    const { template } = this.target;
    if (!template?.droppedAnnotations) return [];
    const calledOn = (each: RuleContext): (RuleClaim | Unclaimed)[] => [
      ...rules.claims(each).filter(({ dormant }) => !dormant),
      ...rules.objections(each),
    ];
    const annotations = Mapping.of([...entriesOf(template.droppedAnnotations), ...entriesOf(context.annotations)]);
    const anyway = new Set(calledOn(context).map(({ rule }) => rule));
    const reason = `${template.applier} drops a template's annotations, so add the one that calls for an owner through an override.`;
    return calledOn({ ...context, annotations })
      .filter(({ rule }) => !anyway.has(rule))
      .map(({ path, rule }) => ({ path, rule, reason }));
  }

  /** The fields that the object has, and that only seem to be owned. */
  unclaimed(object = this.target.manifest, cluster?: string): Unclaimed[] {
    const context = this.contextOf(object, cluster);
    const found = [...this.all.rules.objections(context), ...this.byDroppedAnnotations(context)];
    if (found.length === 0) return found;
    // A placeholder names no owner, so it does not make up for the one that will not come.
    const withOwner = this.claims(object, cluster).filter(({ dormant, rule }) => !dormant && !rule?.fieldIsEvidence);
    const claimed = new PathSet(withOwner.map(({ path }) => path));
    return presentIn(object, found).filter(({ path }) => !claimed.covers(path));
  }
}
