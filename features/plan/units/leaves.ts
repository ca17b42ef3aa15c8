/**
 * Nearly every unit of a Flux repository holds a HelmRelease, and building them all to find those would be slow. So a unit
 * that is as it was is built only if the text of a release in it mentions something that has changed.
 */
import { basename, dirname, join } from 'node:path';
import { UNIT_KINDS } from '../../../lib/appliers/unit-kinds';
import { groupBy, once, type Resource } from '../../../lib/krm';
import { foldersUp } from '../../../lib/repo';
import { fingerprint } from '../../../lib/yaml';
import { type UnitPair, unitsOf } from './pairing';
import type { RepositorySide } from './side';
import { filtered } from './survey';

const LEAVES = UNIT_KINDS.flatMap(({ leaf }) => leaf ?? []);

function isReferable(object: Resource): boolean {
  return LEAVES.some(({ mayReferTo }) => mayReferTo(object));
}

/** What a release mentions if it may depend on this file. */
export function wordsLeadingTo(side: RepositorySide, file: string): string[] {
  // Any chart may take in another.
  const isInChart = foldersUp(side.tree, dirname(file)).some((folder) => side.tree.stat(join(folder, 'Chart.yaml')));
  if (isInChart) return LEAVES.flatMap(({ signsOfLocalChart }) => signsOfLocalChart);
  const objects = side.objectsIn(file).filter(({ kind }) => kind !== '');
  const mayHoldValues = objects.length === 0;
  return mayHoldValues ? [basename(file)] : objects.filter(isReferable).map(({ name }) => name);
}

/** The sources and values that differ between a unit's builds. No changed file need name one that is generated or patched. */
async function namesChangedIn(pair: UnitPair): Promise<string[]> {
  const objects = (await Promise.all(unitsOf(pair).map((unit) => unit.objects()))).flat().filter(isReferable);
  const versions = [...groupBy(objects, ({ node }) => fingerprint(node)).values()];
  return versions.flatMap(([object, twin]) => (twin ? [] : object.name));
}

/** Of the units whose children are not known yet, those that may hold a release that the change reaches. */
export async function withReachedLeaves(
  pairs: readonly UnitPair[],
  reached: readonly UnitPair[],
  wordsOfFiles: () => readonly string[],
): Promise<UnitPair[]> {
  const rebuilt = (await Promise.all(reached.map(namesChangedIn))).flat();
  // Others may depend on these.
  const deleted = pairs.flatMap(({ before, after }) => (before?.holder && !after ? before.holder.name : []));
  const words = once(() => new Set([...wordsOfFiles(), ...rebuilt, ...deleted]));
  return filtered(pairs, async ({ after }) => {
    if (!after || after.children) return false;
    const withLeaves = [...(await after.files())].filter((file) => after.side.unitKindsIn(file).length > 0);
    return withLeaves.some((file) => after.side.wordsIn(file).some((word) => words().has(word)));
  });
}
