/** Asks the retention rules which fields of an object belong to somebody else than the syncer. */
import type { Resource } from '../../lib/krm';
import type { Path } from '../../lib/yaml';
import type { Variant } from '../../lib/kube/deployment';
import type { PathSlips } from '../../lib/kube/retention/paths/path-slips';
import { outermost, PathSet } from '../../lib/kube/retention/path-set';
import { type Claim, type Deployed, Retention, type RetentionSettings } from '../../lib/kube/retention/retention';
import { needFor } from '../../lib/kube/retention/rule';
import type { Match } from '../../lib/kube/retention/rule-set';
import { ownerBy } from '../../lib/kube/retention/user-rules';
import type { SyncerReport } from './messages';
import type { MissingElements } from './missing-elements';
import { spellingsOf, wouldBeReverted } from './reverted';

export interface OwnedField {
  readonly path: Path;
  readonly owner: string;
  /** Whether a syncer that merges would set it back. One that replaces whole objects always does. */
  readonly isReverted: boolean;
}

/** A field that some rule gives away. */
interface Candidate extends Pick<Claim, 'path' | 'owner' | 'caveat'> {
  /** The rule knows that what is around the field is applied as a whole. */
  readonly isInAtomic?: boolean | undefined;
}

export class OwnedFields {
  private readonly retention: Retention;

  constructor(
    settings: RetentionSettings,
    objects: readonly Resource[],
    private readonly slips: PathSlips,
    private readonly missingElements: MissingElements,
    private readonly report: SyncerReport,
  ) {
    this.retention = new Retention(settings, objects);
  }

  /** The places that users' paths name and the manifest lacks. */
  private missingFields({ target, variant: { resource, built } }: Deployed): Candidate[] {
    const rules = this.retention.userRules.for(target, resource);
    this.slips.note(rules, built.node, resource);
    this.missingElements.note(rules, built, resource);
    return rules.flatMap((rule) =>
      rule.paths
        .flatMap(({ places }) => places(built.node))
        .filter((path) => !built.get(...path))
        .map((path) => ({ path, owner: ownerBy(rule) })),
    );
  }

  private fieldsByRule(match: Match, { resource, built }: Variant): Candidate[] {
    const { rule, fields, needs, owner, caveat } = match;
    if (rule.ignoringIsPointless === undefined) {
      return fields.map((path) => ({ path, owner, caveat, isInAtomic: needFor(needs, path)?.isInAtomic }));
    }
    const field = fields.find((path) => built.get(...path));
    const isFight = field && !rule.perStoredObject && !rule.isCosmetic;
    if (isFight)
      this.report('ignoring-cannot-help', { resource, field, reason: rule.ignoringIsPointless, rule: rule.name });
    return [];
  }

  private candidates(deployed: Deployed): Candidate[] {
    const { matches, claims } = this.retention.assess(deployed);
    const byRules = matches.flatMap((match) => this.fieldsByRule(match, deployed.variant));
    // With either option, the user has said that the manifest's value is to be applied.
    const byUser = claims.filter(({ rule, ifAbsent, clusters }) => !rule && !ifAbsent && !clusters);
    return [...byRules, ...byUser, ...this.missingFields(deployed)];
  }

  /** The object's owned fields in one deployment. The manifest may lack some of them. */
  of(variant: Variant): readonly OwnedField[] {
    const { resource, built } = variant;
    const deployed = this.retention.asDeployed(variant);
    // The syncer applies a KubeFed wrapper, and the controllers write to the objects that are made from it.
    if (deployed.target.wrapper) return [];

    const fields = this.candidates(deployed).map(({ path, owner, caveat, isInAtomic = false }) => ({
      path,
      owner,
      caveat,
      isReverted: isInAtomic || wouldBeReverted(built, path),
    }));
    const certain = fields.filter(({ caveat }) => caveat === undefined);
    const certainPaths = new PathSet(certain.map(({ path }) => path));
    for (const { path, owner, caveat, isReverted } of fields) {
      if (caveat === undefined || certainPaths.covers(path) || !isReverted) continue;
      this.report('owner-uncertain', { resource, field: path, owner, caveat });
    }
    return outermost(certain.flatMap((field) => spellingsOf(built, field.path).map((path) => ({ ...field, path }))));
  }
}
