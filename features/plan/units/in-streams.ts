/** The units whose holders are among the objects of `--before`. With no repository, few of them can be built. */
import { Unbuildable } from '../../../lib/appliers/site';
import { type Build, disk, Workshop } from '../../../lib/repo';
import { Resource } from '../../../lib/krm';
import type { Version } from '../compare/version';
import type { Root } from './found-unit';
import { follow } from './reach';
import { plainUnit } from './roots';
import type { Side } from './side';
import { surveyBoth } from './survey';
import { type Verdict, Verdicts } from './verdicts';

function withoutRepository(build: Build): Build {
  const checkOut = (): never => {
    throw new Unbuildable('out-of-reach', '--before has no repository to build from');
  };
  return (site) => build({ ...site, checkOut });
}

function sideOf(workshop: Workshop): Side {
  return {
    trace: (build, find) => workshop.trace(disk, withoutRepository(build), find),
    build: (build, find) => workshop.build(disk, withoutRepository(build), find),
    unitKindsIn: () => [],
    filesDefining: () => [],
    wordsIn: () => [],
    objectsIn: () => [],
    documentsIn: () => [],
    definitionsOf: () => [],
  };
}

function rootOf({ items, rules, layout, placeOf }: Version): Root {
  const objects = items
    .filter((item) => item.isDeployable && layout.holdsObjects(item))
    .map((item) => new Resource(item.node, () => ({ path: placeOf(item).file, package: '.' })));
  return { form: 'stream', path: '', unit: plainUnit(undefined, rules, () => Promise.resolve(objects)) };
}

export async function planUnitsBetween(before: Version, after: Version, allowsNetwork: boolean): Promise<Verdict[]> {
  const top = process.cwd();
  const workshop = new Workshop({ top, trees: [disk], allowsNetwork });
  const surveys = await surveyBoth([sideOf(workshop), sideOf(workshop)], [[rootOf(before)], [rootOf(after)]]);
  const reach = await follow(surveys, { isChanged: () => false, hasUnsyncedIn: () => false, words: () => [] });
  return new Verdicts(reach, top, () => false).of(reach.reached);
}
