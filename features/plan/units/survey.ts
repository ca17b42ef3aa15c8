/**
 * Finds the units of a repository. A syncer's object counts as its parent builds it, and not as its file has it.
 *
 * What looks like a root may be none. Say `cluster/apps.yaml` has Flux apply `apps/`, whose kustomization lists `db/`:
 *
 * - `apps/` is a kustomization that no other includes. But a syncer reads it, so it is passed over, or withdrawn if it
 *   came before `cluster/`.
 * - A change takes `db/` off the list, and leaves the folder. It is a root now, but is withdrawn too, since a syncer read
 *   it before. Otherwise its objects would seem to live on.
 */
import { groupBy } from '../../../lib/krm';
import { FoundUnit, type Root } from './found-unit';
import type { Side } from './side';

/** The units of one side. */
export interface Survey {
  readonly roots: readonly FoundUnit[];
  /** The files that syncers read. */
  readonly synced: ReadonlySet<string>;
}

export async function filtered<T>(items: readonly T[], test: (item: T) => Promise<boolean>): Promise<T[]> {
  const verdicts = await Promise.all(items.map(test));
  return items.filter((_, position) => verdicts[position]);
}

export async function filesOf(units: readonly FoundUnit[]): Promise<string[]> {
  return (await Promise.all(units.map((unit) => unit.files()))).flatMap((files) => [...files]);
}

/** Whether it has to be built just to see the units in it. */
async function mayHoldUnits(found: FoundUnit): Promise<boolean> {
  const files = [...(await found.files())];
  const mentionsUnits = (file: string): boolean => found.side.unitKindsIn(file).some(({ leaf }) => !leaf);
  return found.descent?.kind.generatesUnits ?? files.some(mentionsUnits);
}

async function candidatesIn(parent: FoundUnit): Promise<FoundUnit[]> {
  return (await parent.objects()).flatMap((object) => parent.childFor(object) ?? []);
}

/** Builds the units, finds their children, and goes on with those that may have some too. */
export async function expand(units: readonly FoundUnit[]): Promise<void> {
  if (units.length === 0) return;
  const candidates = await Promise.all(units.map(candidatesIn));
  // All of one generation are known before any is traced, so that what one finds does not depend on timing.
  const children = units.flatMap((parent, position) => parent.adopt(candidates[position] ?? []));
  await expand(await filtered(children, mayHoldUnits));
}

/** The file that makes a root's child what it is. If a syncer reads it, that syncer's build has the real child. */
function anchorOf(top: FoundUnit): string {
  return (top.root.form === 'kustomization' ? top.root.path : top.file) ?? '';
}

/** Without those that a sibling applies, as an app of apps does that lies among its apps. */
async function outermostAmong(tops: readonly FoundUnit[]): Promise<FoundUnit[]> {
  const readings = await Promise.all(tops.map(async (top) => ({ top, files: await top.files() })));
  const reads = readings.flatMap(({ top, files }) => [...files].map((file) => ({ file, reader: top })));
  const readsByFile = groupBy(reads, ({ file }) => file);
  const outermost = readings.filter(({ top, files }) =>
    (readsByFile.get(top.file ?? '') ?? []).every(({ reader }) => files.has(reader.file ?? '')),
  );
  return outermost.map(({ top }) => top);
}

/** Takes from a root the children that syncers apply. Nothing is left of a kustomization that they apply. */
function leftOf(root: FoundUnit, isSynced: (file: string) => boolean): FoundUnit[] {
  root.children = root.children?.filter((top) => !isSynced(anchorOf(top)));
  return root.root.form === 'kustomization' && isSynced(root.root.path) ? [] : [root];
}

async function surveySide(side: Side, candidates: readonly Root[]): Promise<Survey> {
  const grown: FoundUnit[] = [];
  const seen = new Set<string>();
  for (const candidate of candidates) {
    if (seen.has(candidate.path)) continue;
    const root = FoundUnit.atRoot(side, candidate);
    grown.push(root);
    if (candidate.form === 'kustomization' && !(await mayHoldUnits(root))) continue;
    const tops = (await candidatesIn(root)).filter((top) => !seen.has(anchorOf(top)));
    await expand(await filtered(root.adopt(await outermostAmong(tops)), mayHoldUnits));
    for (const file of await filesOf(root.descendants)) seen.add(file);
  }

  // A later root may have led to the syncer of an earlier one.
  const roots: FoundUnit[] = [];
  const synced = new Set<string>();
  for (const root of grown.toReversed()) {
    roots.push(...leftOf(root, (file) => synced.has(file)));
    for (const file of await filesOf(root.descendants)) synced.add(file);
  }
  return { roots: roots.reverse(), synced };
}

/** A folder that a syncer lets go of, or takes up, is no unit of its own on the side where it lies idle. */
function withoutIdle(own: Survey, other: Survey): Survey {
  const anchors = new Set(other.roots.flatMap(({ children = [] }) => children.map(anchorOf)));
  const isIdle = (file: string): boolean => other.synced.has(file) && !anchors.has(file);
  return { ...own, roots: own.roots.flatMap((root) => leftOf(root, isIdle)) };
}

export async function surveyBoth(
  [then, now]: readonly [Side, Side],
  [oldRoots = [], newRoots = []]: readonly (readonly Root[])[],
): Promise<[Survey, Survey]> {
  const before = await surveySide(then, oldRoots);
  const after = await surveySide(now, newRoots);
  return [withoutIdle(before, after), withoutIdle(after, before)];
}

export function unitsIn({ roots }: Survey): FoundUnit[] {
  return roots.flatMap((root) => [root, ...root.descendants]);
}
