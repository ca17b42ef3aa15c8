/** The units of a repository that a change reaches. kpt's packages are read apart from these, and need no build. */
import { memoized, once } from '../../../lib/krm';
import { type Checkout, isInside, type Revision, Workshop } from '../../../lib/repo';
import { overlapsAny } from '../scope';
import type { FoundUnit } from './found-unit';
import { wordsLeadingTo } from './leaves';
import { type UnitPair, unitsOf } from './pairing';
import { type Change, follow } from './reach';
import { Roots, type Sides } from './roots';
import { RepositorySide } from './side';
import { filesOf, filtered, surveyBoth, type Survey } from './survey';
import { type Verdict, Verdicts } from './verdicts';

export interface PlannedUnits {
  readonly wanted: readonly Verdict[];
  /** Those that the user has not asked about. They only show where objects move to and from. */
  readonly others: readonly Verdict[];
  /** Whether the user's paths have anything to do with a unit, changed or not. */
  readonly hasAny: boolean;
  /** The files that syncers read, on either side. */
  readonly synced: ReadonlySet<string>;
  /** These, and those of the other units. */
  readonly covered: ReadonlySet<string>;
}

function changeOf(revision: Revision, sides: Sides): Change {
  const touched = new Set(revision.touched);
  return {
    isChanged: memoized(
      (file) => revision.outOfSight.includes(file) || (touched.has(file) && revision.changedAmong([file]).length > 0),
    ),
    words: once(() => revision.touched.flatMap((file) => sides.flatMap((side) => wordsLeadingTo(side, file)))),
  };
}

/** It reads a file in the paths, or they hold the syncer's object of this unit or of one above it. */
async function isAskedFor(pair: UnitPair, paths: readonly string[]): Promise<boolean> {
  const holderFiles = unitsOf(pair).flatMap((unit) => [unit, ...unit.ancestors].flatMap(({ file }) => file ?? []));
  if (holderFiles.some((file) => paths.some((path) => isInside(file, path)))) return true;
  return (await filesOf(unitsOf(pair))).some((file) => overlapsAny(file, paths));
}

export async function surveyRepository(
  { top, before, after, outOfSight }: Revision,
  checkouts: readonly [Checkout, Checkout],
  allowsNetwork: boolean,
): Promise<{ sides: Sides; surveys: [Survey, Survey] }> {
  const workshop = new Workshop({ top, trees: [before, after], allowsNetwork, changedSubmodules: outOfSight });
  const sides = [
    new RepositorySide(checkouts[0], top, workshop),
    new RepositorySide(checkouts[1], top, workshop),
  ] as const;
  return { sides, surveys: await surveyBoth(sides, new Roots(sides).find()) };
}

export async function planUnits(
  revision: Revision,
  checkouts: readonly [Checkout, Checkout],
  paths: readonly string[],
  allowsNetwork: boolean,
): Promise<PlannedUnits> {
  const { sides, surveys } = await surveyRepository(revision, checkouts, allowsNetwork);
  const reach = await follow(surveys, changeOf(revision, sides));

  const units = reach.all.flatMap(unitsOf);
  const filesWhere = (test: (unit: FoundUnit) => boolean): Promise<string[]> => filesOf(units.filter(test));
  const synced = new Set(await filesWhere(({ holder }) => holder !== undefined));
  const covered = new Set([...synced, ...(await filesWhere(({ holder, root }) => !holder && root.form !== 'package'))]);

  const asked = new Set(await filtered(reach.all, (pair) => isAskedFor(pair, paths)));
  const verdicts = new Verdicts(reach, revision.top, (file) => synced.has(file));
  return {
    wanted: await verdicts.of(reach.reached.filter((pair) => asked.has(pair))),
    others: await verdicts.of(reach.reached.filter((pair) => !asked.has(pair))),
    hasAny: asked.size > 0,
    synced,
    covered,
  };
}
