/** Prints the benchmark as Markdown tables. Arguments choose among the sections; without any, all are run. */
import { cpus } from 'node:os';
import { VERSIONS } from './peers';
import { growthOnOtherAxes } from './sections/axes';
import { blueprintAgainstImages } from './sections/blueprint';
import { checkAgainstParsing } from './sections/check';
import { oneForeignStep } from './sections/foreign';
import { oneFunction } from './sections/function';
import { libraryAgainstSdk } from './sections/library';
import { growthInObjects } from './sections/objects';
import { plans } from './sections/plan';
import { wholePipeline } from './sections/render';
import { oneChangedPackage } from './sections/repository';
import { planAmongUnits } from './sections/units';

const SECTIONS = new Map<string, () => void | Promise<void>>([
  ['function', oneFunction],
  ['library', libraryAgainstSdk],
  ['render', wholePipeline],
  ['blueprint', blueprintAgainstImages],
  ['foreign', oneForeignStep],
  ['check', checkAgainstParsing],
  ['repository', oneChangedPackage],
  ['plan', plans],
  ['units', planAmongUnits],
  ['objects', growthInObjects],
  ['axes', growthOnOtherAxes],
]);

async function main(chosen: readonly string[]): Promise<void> {
  const unknown = chosen.find((name) => !SECTIONS.has(name));
  if (unknown !== undefined) {
    console.error(`There is no section "${unknown}". Choose among ${[...SECTIONS.keys()].join(', ')}.`);
    process.exitCode = 2;
    return;
  }
  console.log(`Node ${process.version}, ${VERSIONS}, ${cpus().length} × ${cpus()[0]?.model ?? 'unknown processor'}`);
  for (const [name, section] of SECTIONS) if (chosen.length === 0 || chosen.includes(name)) await section();
}

void main(process.argv.slice(2));
