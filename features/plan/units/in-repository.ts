/** The units of a repository that a change reaches. kpt's packages are read apart from these, and need no build. */
import { dirname, join } from 'node:path';
import { memoized, once } from '../../../lib/krm';
import { type Checkout, foldersUp, isInside, type Revision, Workshop } from '../../../lib/repo';
import { overlapsAny } from '../scope';
import type { FoundUnit } from './found-unit';
import { wordsLeadingTo } from './leaves';
import { type UnitPair, unitsOf } from './pairing';
import { type Change, follow } from './reach';
import { Roots, type Sides } from './roots';
import { RepositorySide } from './side';
import { filesOf, filtered, surveyBoth, type Survey, unitsIn } from './survey';
import { Traces } from './traces';
import { type Verdict, Verdicts } from './verdicts';

export interface PlannedUnits {
  readonly wanted: readonly Verdict[];
  /** Those that the user has not asked about. They only show where objects move to and from. */
  readonly others: readonly Verdict[];
  /** Whether the user's paths have anything to do with a unit, changed or not. */
  readonly hasAny: () => Promise<boolean>;
  /** The files that syncers read, on either side. */
  readonly synced: ReadonlySet<string>;
  /** These, and those that other units read, at least among the touched files and their packages. */
  readonly covered: ReadonlySet<string>;
}

function changeOf(revision: Revision, sides: Sides, surveys: readonly Survey[]): Change {
  const touched = new Set(revision.touched);
  const unsynced = revision.changed.filter((file) => !surveys.some(({ synced }) => synced.has(file)));
  const folders = new Set(unsynced.flatMap((file) => foldersUp(revision.after, dirname(file)).slice(0, -1)));
  return {
    isChanged: memoized(
      (file) => revision.outOfSight.includes(file) || (touched.has(file) && revision.changedAmong([file]).length > 0),
    ),
    hasUnsyncedIn: (folder) => folders.has(join(revision.top, folder, '.')),
    words: once(() => revision.touched.flatMap((file) => sides.flatMap((side) => wordsLeadingTo(side, file)))),
  };
}

/** It reads a file in the paths, or they hold the syncer's object of this unit or of one above it. */
async function isAskedFor(pair: UnitPair, paths: readonly string[], top: string): Promise<boolean> {
  const holderFiles = unitsOf(pair).flatMap((unit) => [unit, ...unit.ancestors].flatMap(({ file }) => file ?? []));
  if (holderFiles.some((file) => paths.some((path) => isInside(file, path)))) return true;
  const files = await filesOf(unitsOf(pair));
  const folders = unitsOf(pair).flatMap(({ unit }) => (unit.folder ? join(top, unit.folder, '.') : []));
  return (files.length > 0 ? files : folders).some((path) => overlapsAny(path, paths));
}

export async function surveyRepository(
  revision: Revision,
  checkouts: readonly [Checkout, Checkout],
  allowsNetwork: boolean,
): Promise<{ sides: Sides; surveys: [Survey, Survey] }> {
  const { top, before, after, touched, outOfSight } = revision;
  const traces = new Traces(revision);
  const workshop = new Workshop({ top, trees: [before, after], allowsNetwork, changedSubmodules: outOfSight });
  const sides = [
    new RepositorySide(checkouts[0], top, workshop, traces),
    new RepositorySide(checkouts[1], top, workshop, traces),
  ] as const;
  return { sides, surveys: await surveyBoth(sides, new Roots(sides, [...touched, ...outOfSight]).find()) };
}

/** This looks at every kustomization, and not only at those that the change may reach. */
async function hasUnitIn(sides: Sides, paths: readonly string[]): Promise<boolean> {
  const units = (await surveyBoth(sides, new Roots(sides).find())).flatMap(unitsIn);
  return (await filtered(units, (after) => isAskedFor({ after }, paths, sides[0].top))).length > 0;
}

export async function planUnits(
  revision: Revision,
  checkouts: readonly [Checkout, Checkout],
  paths: readonly string[],
  allowsNetwork: boolean,
): Promise<PlannedUnits> {
  const { sides, surveys } = await surveyRepository(revision, checkouts, allowsNetwork);
  const reach = await follow(surveys, changeOf(revision, sides, surveys));

  const units = reach.all.flatMap(unitsOf);
  const filesWhere = (test: (unit: FoundUnit) => boolean): Promise<string[]> => filesOf(units.filter(test));
  // Unlike the surveys, this has the charts of the releases that have been found since.
  const synced = new Set(await filesWhere(({ holder }) => holder !== undefined));
  const covered = new Set([...synced, ...(await filesWhere(({ holder, root }) => !holder && root.form !== 'package'))]);

  const asked = new Set(await filtered(reach.all, (pair) => isAskedFor(pair, paths, revision.top)));
  const verdicts = new Verdicts(reach, revision.top, (file) => synced.has(file));
  return {
    wanted: await verdicts.of(reach.reached.filter((pair) => asked.has(pair))),
    others: await verdicts.of(reach.reached.filter((pair) => !asked.has(pair))),
    hasAny: async () => asked.size > 0 || hasUnitIn(sides, paths),
    synced,
    covered,
  };
}
