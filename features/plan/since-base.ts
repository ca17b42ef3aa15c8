/** `truce plan`: the packages of the working tree against those of a git revision. Only changed packages are read. */
import { join } from 'node:path';
import { describeResult, isError, once, type Result, some } from '../../lib/krm';
import { hasNewIdentity, inventoryOf } from './compare/packages';
import { makePlan, noPlan, type PlanOutcome } from './compare/plan';
import { at } from './compare/version';
import {
  Checkout,
  differenceFromPush,
  type View,
  findBase,
  findPackages,
  KPTFILE,
  type ParsedFiles,
  Revision,
  shortPath,
  touchedFiles,
} from '../../lib/repo';
import { renderJob, workOut } from '../../lib/engine';
import { type ChangedPackage, readableAmong, readChangedPackages } from './changed-packages';
import { uncovered } from './coverage';
import { protectedDrafts } from './drafts';
import { CATALOG } from '../catalog';
import { messages } from './messages';
import { absolutePaths, commonRepository, overlapsAny, requireExisting, requirePackage } from './scope';

/** A plan of the working tree says nothing about a push of other files. */
function notAsPushed(view: View): Result[] {
  const isPush = Boolean(process.env.PRE_COMMIT_LOCAL_BRANCH);
  const pushed = touchedFiles({ staged: isPush, since: undefined })?.map(({ path }) => path);
  return pushed ? differenceFromPush(findPackages(view, [], { touched: pushed }).roots, pushed) : [];
}

/** A warning if the package's files are not what its pipeline makes of them. */
async function pendingRender(checkout: Checkout, { after }: ChangedPackage): Promise<Result[]> {
  if (!after) return [];
  const file = join(after.root, KPTFILE);
  const { changes, results } = await workOut(renderJob(checkout, after.root, { catalog: CATALOG }));
  const error = results.find(isError);
  if (error) return [messages.result('render-fails', { file, reason: describeResult(error) })];
  const files = changes.map((change) => shortPath(change.file));
  return files.length === 0 ? [] : [messages.result('needs-render', { file, files: some(files) })];
}

/** A copied package has its original's inventory. That one has not changed, so the comparison does not see it. */
function takenInventory(checkout: Checkout, { pair, after }: ChangedPackage): Result[] {
  const version = pair.after;
  if (!version || !after || !hasNewIdentity(pair)) return [];
  const resource = inventoryOf(version);
  const rival = checkout.inventoriesAround(after.root).rivalOf(after.root, after.items);
  if (!resource || rival === undefined) return [];
  return [messages.result('inventory-taken', { ...at({ resource, version }), other: shortPath(rival) })];
}

export async function planSinceBase(
  view: View,
  given: readonly string[],
  ref: string | undefined,
): Promise<PlanOutcome> {
  const paths = absolutePaths(given);
  const top = commonRepository(paths);
  const unpushed = notAsPushed(view);
  if (unpushed.length > 0) return noPlan(unpushed);
  const revision = new Revision(view, top, findBase(top, ref));
  requireExisting(revision, paths);

  // All changed packages are read, since a wanted one may have been renamed or have given an object to another.
  const parsed: ParsedFiles = new Map();
  const then = new Checkout(revision.before, [], parsed);
  const now = new Checkout(revision.after, [], parsed);
  const packages = readChangedPackages(then, now, revision.changed);
  const isWanted = ({ before, after }: ChangedPackage): boolean =>
    [before, after].some((each) => each && overlapsAny(each.root, paths));
  const wanted = packages.filter(isWanted);
  if (wanted.length === 0) requirePackage(revision, paths);

  const readable = readableAmong(packages);
  const planned = readable.filter(isWanted);
  const { sections, risks } = makePlan(
    planned.map(({ pair }) => pair),
    {
      others: readable.filter((each) => !isWanted(each)).map(({ pair }) => pair),
      drafts: once(() => protectedDrafts(revision)),
    },
  );
  const twins = planned.flatMap((each) => takenInventory(now, each));
  const ofRenders: Result[] = [];
  for (const each of planned) ofRenders.push(...(await pendingRender(now, each)));
  const problems = [
    ...wanted.flatMap(({ problems }) => problems),
    ...ofRenders,
    ...uncovered(revision, [then, now], paths),
  ];
  return { sections, risks: [...twins, ...risks], problems };
}
