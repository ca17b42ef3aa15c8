/** Decides which fields of an object a controller owns. Stripping and retaining both start here. */
import { memoized, type Resource } from '../../krm';
import type { Deployment, Variant } from '../deployment';
import { Evidence, indexEvidence } from './evidence';
import { FieldOwners } from './field-owners';
import { PathSlips } from './paths/path-slips';
import { RuleSet, type Switches } from './rule-set';
import type { Target } from './target';
import { targetsAmong } from './targets';
import { UserRules, type UserRuleSettings } from './user-rules';

export type RetentionSettings = Switches & UserRuleSettings;

export class Retention {
  readonly rules: RuleSet;
  readonly userRules: UserRules;
  readonly targetOf: (resource: Resource) => Target;
  /** Users' paths that look like slips, among the objects asked about so far. */
  readonly pathSlips = new PathSlips();
  private readonly indexOf = memoized((deployment: Deployment) => indexEvidence(deployment, this.targetOf));

  constructor(settings: RetentionSettings, items: readonly Resource[]) {
    this.rules = new RuleSet(settings);
    this.userRules = new UserRules(settings);
    this.targetOf = targetsAmong(items);
  }

  ownersOf(variant: Variant): FieldOwners {
    const evidence = new Evidence(this.indexOf(variant.deployment), variant);
    return new FieldOwners(this, this.targetOf(variant.built), evidence);
  }
}
