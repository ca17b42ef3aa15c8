/** Asks the retention rules which fields of an object belong to somebody else than the syncer. */
import type { Resource } from '../../krm';
import type { Path } from '../../yaml';
import type { Appearance } from '../layout/deployment';
import type { NearMisses } from '../retention/near-miss';
import { outermost, PathSet } from '../retention/path-set';
import { type Claim, type Deployed, Retention } from '../retention/retention';
import type { Switches } from '../retention/rule-set';
import { UserRules, type UserRuleSettings } from '../retention/user-rules';
import type { Report } from './messages';
import { spellingsOf, wouldBeReverted } from './reverted';

export interface OwnedField {
  readonly path: Path;
  readonly owner: string;
}

export class Owners {
  private readonly retention: Retention;
  private readonly userRules: UserRules;

  constructor(
    settings: Switches & UserRuleSettings,
    objects: readonly Resource[],
    private readonly slips: NearMisses,
    private readonly report: Report,
  ) {
    this.retention = new Retention(settings, objects);
    this.userRules = new UserRules(settings, objects);
  }

  /** The places that users' paths name and the manifest lacks. */
  private missingFields({ target, appearance: { resource, built } }: Deployed): Claim[] {
    const rules = this.userRules.for(target, resource);
    this.slips.note(rules, built.node, resource);
    return rules.flatMap(({ origin, paths }) =>
      paths
        .flatMap(({ places }) => places(built.node))
        .filter((path) => !built.get(...path))
        .map((path) => ({ path, owner: `a controller, as ${origin} says` })),
    );
  }

  private claimsOn(deployed: Deployed): Claim[] {
    const { matches, claims } = this.retention.assess(deployed);
    const byRules = matches
      .filter(({ rule }) => !rule.perStoredObject)
      .flatMap(({ fields, owner, caveat }) => fields.map((path) => ({ path, owner, caveat })));
    // With either option, the user has said that the manifest's value is to be applied.
    const byUser = claims.filter(({ rule, ifAbsent, clusters }) => !rule && !ifAbsent && !clusters);
    return [...byRules, ...byUser, ...this.missingFields(deployed)];
  }

  /** The object's owned fields in one deployment. The manifest may lack some of them. */
  fieldsOf(appearance: Appearance): readonly OwnedField[] {
    const { resource, built } = appearance;
    const deployed = this.retention.asDeployed(appearance);
    // The syncer applies a KubeFed wrapper, and the controllers write to the objects that are made from it.
    if (deployed.target.wrapper) return [];

    const claims = this.claimsOn(deployed);
    const certain = claims.filter(({ caveat }) => caveat === undefined);
    const certainPaths = new PathSet(certain.map(({ path }) => path));
    for (const { path, owner, caveat } of claims) {
      if (caveat === undefined || certainPaths.covers(path) || !wouldBeReverted(built, path)) continue;
      this.report('owner-uncertain', { resource, field: path, owner, caveat });
    }
    return outermost(
      certain.flatMap(({ path, owner }) => spellingsOf(built, path).map((each) => ({ path: each, owner }))),
    );
  }
}
