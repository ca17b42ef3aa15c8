/** Asks the retention rules which fields of an object belong to somebody else than the syncer. */
import { groupBy, type Resource } from '../../lib/krm';
import { type Path, startsWith } from '../../lib/yaml';
import type { Variant } from '../../lib/kube/deployment';
import type { PathSlips } from '../../lib/kube/retention/paths/path-slips';
import { outermost, PathSet } from '../../lib/kube/retention/path-set';
import { type Claim, presentIn } from '../../lib/kube/retention/claim';
import type { FieldOwners } from '../../lib/kube/retention/field-owners';
import { Retention, type RetentionSettings } from '../../lib/kube/retention/retention';
import type { Target } from '../../lib/kube/retention/target';
import { ownerBy, type UserRule } from '../../lib/kube/retention/user-rules';
import type { SyncerReport } from './messages';
import type { MissingElements } from './missing-elements';
import { isInAtomic, spellingsOf, wouldBeReverted } from './reverted';

export interface OwnedField {
  readonly path: Path;
  readonly owner: string;
  /** Whether it lies in a map or list that is applied as a whole, so that leaving it out does not protect it. */
  readonly isInAtomic: boolean;
}

/**
 * Whether stripping by the rule may be why the manifest lacks the field. A path of the settings is tried on objects of
 * all kinds, and one into `spec` is not about those that have none.
 */
function mayBeStripped({ isOwn, ifAbsent, clusters }: UserRule, built: Resource, path: Path): boolean {
  // An entry for all labels or annotations would cover the syncer's own.
  const isMetadataMap =
    path.length === 2 && startsWith(path, ['metadata']) && /^(labels|annotations)$/.test(String(path[1]));
  if (ifAbsent || clusters || isMetadataMap) return false;
  return isOwn === true || path.length === 1 || built.nodeAt(...path.slice(0, 1)) !== undefined;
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
  private missingFields(target: Target, { resource, built }: Variant, isReplaced: boolean): Claim[] {
    const rules = this.retention.userRules.for(target, resource);
    this.slips.note(rules, built.node, resource);
    this.missingElements.note(rules, built, resource);
    return rules.flatMap((rule) =>
      rule.paths
        .flatMap(({ places }) => places(built.node))
        .filter((path) => !built.nodeAt(...path))
        .filter((path) => isReplaced || wouldBeReverted(built, path) || mayBeStripped(rule, built, path))
        .map((path) => ({ path, owner: ownerBy(rule) })),
    );
  }

  /** Leaves out the rules for which an entry would do no good, and says so where there is a fight. */
  private fieldsByRules(owners: FieldOwners, { resource, built }: Variant): Claim[] {
    const claims = owners.byRules();
    for (const [rule, [{ path: field }]] of groupBy(presentIn(built, claims), (claim) => claim.rule)) {
      const { ignoringIsPointless: reason, perStoredObject, isCosmetic } = rule;
      if (reason === undefined || perStoredObject || isCosmetic) continue;
      this.report('ignoring-cannot-help', { resource, field, reason, rule: rule.name });
    }
    return claims.filter(({ rule }) => rule.ignoringIsPointless === undefined);
  }

  /**
   * The object's owned fields in one deployment, whether or not the manifest has them. An entry has to outlive a strip:
   * Argo CD records the live value as applied by itself, and deletes it once the entry is gone.
   * @param isReplaced Whether the syncer writes the object whole.
   */
  of(variant: Variant, isReplaced: boolean): readonly OwnedField[] {
    const { resource, built } = variant;
    const owners = this.retention.ownersOf(variant);
    // The syncer applies the item that holds a template, and the controllers write to the objects that are made from it.
    if (owners.target.template) return [];

    // With either option, the user has said that the manifest's value is to be applied.
    const byUser = owners.byUser().filter(({ ifAbsent, clusters }) => !ifAbsent && !clusters);
    const claims = [
      ...this.fieldsByRules(owners, variant),
      ...byUser,
      ...this.missingFields(owners.target, variant, isReplaced),
    ];
    const fields = claims.map(({ path, owner, caveat, need }) => ({
      path,
      owner,
      caveat,
      isInAtomic: need?.isInAtomic ?? isInAtomic(built, path),
      isReverted: isReplaced || (need?.isInAtomic ?? wouldBeReverted(built, path)),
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
