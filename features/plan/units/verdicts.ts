/** Turns each unit that a change reaches into a pair to compare, or says why there is none. */
import type { Keeping } from '../../../lib/appliers';
import type { Rules } from '../../../lib/appliers/unit';
import type { Result } from '../../../lib/krm';
import type { Pair, Version } from '../compare/version';
import { changeOfBranch, delayOfFiles, lossOfInput } from './across-sides';
import { builtVersion, namingAmong, type Naming } from './built-version';
import type { FoundUnit } from './found-unit';
import { type UnitPair, unitsOf } from './pairing';
import type { Reach } from './reach';
import { filtered } from './survey';
import { UnitFindings } from './unit-findings';

export interface Verdict {
  /** Undefined if its objects cannot be listed. */
  readonly pair?: Pair | undefined;
  readonly problems?: readonly Result[];
  readonly risks?: readonly Result[];
}

async function builds(found: FoundUnit): Promise<boolean> {
  return (await found.skim()).fault === undefined;
}

function unlessPrunedFirst(keeping: Keeping | undefined): Keeping | undefined {
  return keeping && { reason: `${keeping.reason}, unless its unit prunes it first`, isCertain: false };
}

export class Verdicts {
  private readonly naming: (unit: FoundUnit) => Naming;
  private readonly findings: UnitFindings;
  private readonly pairOf: ReadonlyMap<FoundUnit, UnitPair>;

  constructor(
    private readonly reach: Reach,
    top: string,
    /** Whether a syncer reads the file. */
    private readonly isSynced: (file: string) => boolean,
  ) {
    this.naming = namingAmong(reach.all.flatMap(unitsOf), top);
    this.findings = new UnitFindings(
      reach.all.flatMap(({ after }) => after ?? []),
      this.naming,
    );
    this.pairOf = new Map(reach.all.flatMap((pair) => unitsOf(pair).map((unit) => [unit, pair])));
  }

  /** Packages and streams are compared as they are read. A root that a syncer applies has only shown the way to that. */
  private async isCompared(found: FoundUnit): Promise<boolean> {
    const { form, path } = found.root;
    if (found.holder) return true;
    if (form === 'folder') return [...(await found.files())].some((file) => !this.isSynced(file));
    return form === 'kustomization' && !this.isSynced(path);
  }

  private hasChangedParent(found: FoundUnit): boolean {
    const { before, after } = this.pairOf.get(found) ?? {};
    return (
      before?.parent !== undefined && after !== undefined && this.pairOf.get(before.parent)?.after !== after.parent
    );
  }

  /** Undefined for a folder that has nothing but what syncers apply, and holders that have only moved. */
  private async versionOf(found: FoundUnit, { hasLines = true } = {}): Promise<Version | undefined> {
    if (found.holder || found.root.form !== 'folder')
      return builtVersion(found, (await found.build()).objects, this.naming(found), hasLines);
    const objects = await found.objects();
    const moved = new Set(
      found.children?.flatMap((child) => (this.hasChangedParent(child) ? child.holder?.original : [])),
    );
    const own = objects.filter(({ location, original }) => !this.isSynced(location.path ?? '') && !moved.has(original));
    return own.length === 0 ? undefined : builtVersion(found, own, this.naming(found), hasLines);
  }

  /** Whether a unit that has left the repository may go on syncing for a while, and has changed files to sync. */
  private async syncsFirst(before: FoundUnit, units: UnitPair): Promise<boolean> {
    const lingers = units.stays?.isCertain === false || this.pairsAbove(units).some(({ after }) => after?.unit.delay);
    return lingers && [...(await before.files())].some((file) => this.reach.change.isChanged(file));
  }

  private async rulesOfDeletion(before: FoundUnit, units: UnitPair): Promise<Rules> {
    const { unit } = before;
    // What a holder says about its own deletion does not count for an edit.
    if (units.isHolderEdited) return { ...unit, orphans: undefined };
    if (!(await this.syncsFirst(before, units))) return unit;
    return {
      ...unit,
      orphans: unlessPrunedFirst(unit.orphans),
      outlives: (object) => unlessPrunedFirst(unit.outlives(object)),
    };
  }

  private async ofDeleted(before: FoundUnit, units: UnitPair): Promise<Verdict> {
    const { stays, replacedSince } = units;
    const rules = await this.rulesOfDeletion(before, units);
    const isHolderDeleted = !stays && replacedSince === undefined;
    const risks = isHolderDeleted ? this.findings.blocksDependents(before) : [];
    const { fault } = await before.build();
    if (!fault) {
      const version = await this.versionOf(before, { hasLines: false });
      return { pair: version && { before: { ...version, rules }, stays, replacedSince }, risks };
    }
    if (stays?.isCertain || rules.orphans?.isCertain) return { risks };
    // The unit that replaces it says why neither can be built.
    const problems = replacedSince === undefined ? [this.findings.unbuilt(before, fault)] : [];
    return { problems, risks: [this.findings.allGo(before, units), ...risks] };
  }

  private async ofRemaining(after: FoundUnit, before: FoundUnit | undefined): Promise<Verdict> {
    const was = (await before?.build())?.fault;
    const ofChange =
      before && ((await lossOfInput(before, after, this.reach)) ?? (await changeOfBranch(before, after)));
    const is = ofChange ?? (await after.build()).fault;
    if (is?.fault === 'broken' && was?.fault !== 'broken') return { problems: [this.findings.broken(after, is)] };
    if (is) return { problems: [this.findings.unbuilt(after, is)] };
    if (was && was.fault !== 'broken') return { problems: [this.findings.unbuilt(after, was)] };

    // A broken base must not stand in the way of the change that mends it.
    const old = before && !was ? await this.versionOf(before, { hasLines: false }) : undefined;
    const now = await this.versionOf(after);
    const delay = now?.delay ?? (before && (await delayOfFiles(before, after, this.reach)));
    return {
      pair: (old ?? now) && { before: old, after: now && { ...now, delay } },
      problems: was ? [this.findings.brokenAtBase(after, was)] : [],
    };
  }

  private pairsAbove(units: UnitPair): UnitPair[] {
    return unitsOf(units).flatMap(({ ancestors }) => ancestors.flatMap((each) => this.pairOf.get(each) ?? []));
  }

  /** Under a parent that builds on one side only, a unit may seem to come or go because it is read in another way. */
  private async isInDoubt(units: UnitPair): Promise<boolean> {
    if (units.before && units.after) return false;
    for (const { before, after } of this.pairsAbove(units)) {
      if (before && after && (await builds(before)) !== (await builds(after))) return true;
    }
    return false;
  }

  /** A unit above these that has no build gives them as its files are written, which may not be how they are applied. */
  private async ofUnbuiltParents(pairs: readonly UnitPair[]): Promise<Verdict[]> {
    const judged = new Set(this.reach.reached);
    const verdicts: Verdict[] = [];
    for (const parent of new Set(pairs.flatMap((units) => this.pairsAbove(units)))) {
      const { after } = parent;
      if (!after || judged.has(parent) || !(await this.isCompared(after))) continue;
      const { fault } = await after.skim();
      if (fault) verdicts.push({ problems: [this.findings.unbuilt(after, fault)] });
    }
    return verdicts;
  }

  async of(pairs: readonly UnitPair[]): Promise<Verdict[]> {
    const verdicts: Verdict[] = [];
    for (const units of pairs) {
      const { before, after } = units;
      const compared = await filtered(unitsOf(units), (unit) => this.isCompared(unit));
      if (compared.length === 0 || (await this.isInDoubt(units))) continue;
      if (before && units.isInRace && !before.unit.orphans)
        verdicts.push({ risks: [this.findings.mayGoInMove(before, after ?? before)] });
      if (after) verdicts.push(await this.ofRemaining(after, before));
      else if (before) verdicts.push(await this.ofDeleted(before, units));
    }
    return [...verdicts, ...(await this.ofUnbuiltParents(pairs))];
  }
}
