/** Turns each unit that a change reaches into a pair to compare, or says why there is none. */
import type { Unbuildable } from '../../../lib/appliers/site';
import { groupBy, type Place, type Resource, type Result, some } from '../../../lib/krm';
import { idKey } from '../../../lib/kube/object-id';
import { messages as risks } from '../compare/messages';
import { describeUnit, type Pair, type Version } from '../compare/version';
import { messages } from '../messages';
import { builtVersion, namingAmong, type Naming } from './built-version';
import type { FoundUnit } from './found-unit';
import { type UnitPair, unitsOf } from './pairing';
import type { Reach } from './reach';

export interface Verdict {
  readonly units: UnitPair;
  /** Undefined if its objects cannot be listed. */
  readonly pair?: Pair;
  readonly problems?: readonly Result[];
  readonly risks?: readonly Result[];
}

function placeOf({ holder, file, root }: FoundUnit): Place {
  return { resource: holder, file: holder || root.form === 'kustomization' ? file : undefined };
}

export class Verdicts {
  private readonly naming: (unit: FoundUnit) => Naming;
  private readonly pairOf: ReadonlyMap<FoundUnit, UnitPair>;
  private readonly dependents: ReadonlyMap<string, readonly { readonly dependent: FoundUnit }[]>;

  constructor(
    private readonly reach: Reach,
    top: string,
    /** Whether a syncer reads the file. */
    private readonly isSynced: (file: string) => boolean,
  ) {
    this.naming = namingAmong(reach.all.flatMap(unitsOf), top);
    this.pairOf = new Map(reach.all.flatMap((pair) => unitsOf(pair).map((unit) => [unit, pair])));
    const waits = reach.all.flatMap(({ after }) =>
      (after?.unit.dependencies ?? []).flatMap((id) =>
        after ? { dependent: after, key: `${after.root.path}\0${idKey(id)}` } : [],
      ),
    );
    this.dependents = groupBy(waits, ({ key }) => key);
  }

  /** Packages and streams are compared as they are read. A root that a syncer applies has only shown the way to that. */
  private isCompared({ holder, root }: FoundUnit): boolean {
    return (
      holder !== undefined || root.form === 'folder' || (root.form === 'kustomization' && !this.isSynced(root.path))
    );
  }

  private async versionOf(found: FoundUnit | undefined, hasLines: boolean): Promise<Version | undefined> {
    if (!found) return undefined;
    const { objects } = await found.build();
    const isOwn = ({ location }: Resource): boolean =>
      found.holder !== undefined || found.root.form !== 'folder' || !this.isSynced(location.path ?? '');
    return builtVersion(found, objects.filter(isOwn), this.naming(found), hasLines);
  }

  private unbuilt(found: FoundUnit, { fault, message: reason }: Unbuildable): Result {
    const what = describeUnit(this.naming(found));
    const { file } = placeOf(found);
    if (fault === 'missing-program') return messages.result('program-missing', { file, what, reason });
    return messages.result('not-planned', { ...placeOf(found), what: found.holder ? 'its objects' : what, reason });
  }

  /** For a deleted unit whose objects cannot be listed. */
  private allGo(found: FoundUnit, { stays, replacedSince }: UnitPair): Result[] {
    if (stays?.isCertain || found.unit.orphans?.isCertain) return [];
    const deed = replacedSince === undefined ? 'removing it' : `${replacedSince}, which`;
    const contents = 'all of its objects, and any data in them';
    const cure = `first ${found.unit.cures.deletion}, in a change of its own`;
    return [risks.result('destroys-data', { ...placeOf(found), deed, contents, cure })];
  }

  private blocked({ holder, root, file }: FoundUnit, { stays, replacedSince }: UnitPair): Result[] {
    const waiting =
      holder &&
      !stays?.isCertain &&
      replacedSince === undefined &&
      this.dependents.get(`${root.path}\0${idKey(holder)}`);
    if (!waiting) return [];
    const dependents = some(waiting.map(({ dependent }) => this.naming(dependent).name));
    return [messages.result('dependency-removed', { resource: holder, file, dependents })];
  }

  private async judge(units: UnitPair): Promise<Verdict> {
    const { before, after, stays, replacedSince } = units;
    const [was, is] = [(await before?.build())?.fault, (await after?.build())?.fault];
    if (after && is) {
      const isNewlyBroken = is.fault === 'broken' && was?.fault !== 'broken';
      const details = { file: placeOf(after).file, what: describeUnit(this.naming(after)), reason: is.message };
      return { units, problems: [isNewlyBroken ? messages.result('build-broken', details) : this.unbuilt(after, is)] };
    }
    const blocked = before && !after ? this.blocked(before, units) : [];
    if (before && was && (!after || was.fault !== 'broken')) {
      return {
        units,
        problems: [this.unbuilt(before, was)],
        risks: after ? [] : [...this.allGo(before, units), ...blocked],
      };
    }
    const old = was ? undefined : await this.versionOf(before, false);
    const pair = { before: old, after: await this.versionOf(after, true), stays, replacedSince };
    const problems =
      before && was ? [messages.result('base-unreadable', { file: placeOf(before).file, reason: was.message })] : [];
    const isEmptyFolder =
      (after ?? before)?.holder === undefined && [pair.before, pair.after].every((each) => !each?.items.length);
    return isEmptyFolder ? { units, problems } : { units, pair, problems, risks: blocked };
  }

  /** Under a parent that builds on one side only, a unit may seem to come or go because it is read in another way. */
  private async isInDoubt(units: UnitPair): Promise<boolean> {
    if (units.before && units.after) return false;
    for (const ancestor of unitsOf(units).flatMap(({ ancestors }) => ancestors)) {
      const { before, after } = this.pairOf.get(ancestor) ?? {};
      if (before && after && !(await before.build()).fault !== !(await after.build()).fault) return true;
    }
    return false;
  }

  /** For each unit above these that has no build, so that they are taken from its files as those are written. */
  private async guesses(pairs: readonly UnitPair[]): Promise<Verdict[]> {
    const reached = new Set(this.reach.reached);
    const above = new Set(
      pairs.flatMap(unitsOf).flatMap(({ ancestors }) => ancestors.flatMap((each) => this.pairOf.get(each) ?? [])),
    );
    const verdicts: Verdict[] = [];
    for (const units of above) {
      const { after } = units;
      const fault = after && !reached.has(units) && this.isCompared(after) && (await after.build()).fault;
      if (fault) verdicts.push({ units, problems: [this.unbuilt(after, fault)] });
    }
    return verdicts;
  }

  async of(pairs: readonly UnitPair[]): Promise<Verdict[]> {
    const verdicts: Verdict[] = [];
    for (const units of pairs) {
      const isCompared = unitsOf(units).every((unit) => this.isCompared(unit));
      if (isCompared && !(await this.isInDoubt(units))) verdicts.push(await this.judge(units));
    }
    return [...verdicts, ...(await this.guesses(pairs))];
  }
}
