/** `truce plan`: the units of the working tree against those of a git revision. Only what the change reaches is read. */
import { join } from 'node:path';
import { describeResult, isError, once, type Result, some } from '../../lib/krm';
import { hasNewIdentity, inventoryOf } from './compare/packages';
import { makePlan, noPlan, type PlanOutcome } from './compare/plan';
import { at } from './compare/version';
import {
  Checkout,
  type View,
  findBase,
  KPTFILE,
  notAsPushed,
  type ParsedFiles,
  Revision,
  shortPath,
  type Tree,
} from '../../lib/repo';
import { allowsAny, type Consent, type JobOutcome, outcomesOf, renderJob } from '../../lib/engine';
import { adoptedFiles, type ChangedPackage, readableAmong, readChangedPackages } from './changed-packages';
import { uncovered } from './coverage';
import { protectedDrafts } from './drafts';
import { planUnits } from './units/in-repository';
import { CATALOG } from '../catalog';
import { messages } from './messages';
import { absolutePaths, commonRepository, overlapsAny, requireExisting, requirePackage } from './scope';

/** What a render says when the files may not be what the whole pipeline would make of them. */
const UNKNOWN_OUTCOME = ['skipped-step-changed', 'inventory-step-lost'];

/** Warnings if the package's files are not what its pipeline makes of them, or if a skipped step keeps that unknown. */
function pendingRender(root: string, { changes, results }: JobOutcome): Result[] {
  const file = join(root, KPTFILE);
  const unknown = results.filter(({ code }) => UNKNOWN_OUTCOME.includes(code));
  const error = results.find(isError);
  if (error) return [messages.result('render-fails', { file, reason: describeResult(error) }), ...unknown];
  const files = changes.map((change) => shortPath(change.file));
  return files.length === 0 ? unknown : [messages.result('needs-render', { file, files: some(files) }), ...unknown];
}

async function pendingRenders(
  now: Checkout,
  before: Tree,
  packages: readonly ChangedPackage[],
  consent: Consent,
): Promise<Result[]> {
  const sideBySide = allowsAny(consent);
  const options = { catalog: CATALOG, consent, sideBySide, beforeChange: () => before };
  const jobs = packages.flatMap(({ after }) => (after ? renderJob(now, after.root, options) : []));
  const warnings: Result[] = [];
  for (const { job, outcome } of outcomesOf(jobs, { sideBySide }))
    warnings.push(...pendingRender(job.root, await outcome()));
  return warnings;
}

/** A copied package has its original's inventory. That one has not changed, so the comparison does not see it. */
function takenInventory(checkout: Checkout, { pair, after }: ChangedPackage): Result[] {
  const version = pair?.after;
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
  { consent, allowsNetwork }: { readonly consent: Consent; readonly allowsNetwork: boolean },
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
  const units = await planUnits(revision, [then, now], paths, allowsNetwork);
  const packages = readChangedPackages(then, now, revision.changed, units);
  const isWanted = ({ before, after }: ChangedPackage): boolean =>
    [before, after].some((each) => each && overlapsAny(each.root, paths));
  const wanted = packages.filter(isWanted);
  if (wanted.length === 0 && !(await units.hasAny())) requirePackage(revision, paths);

  const readable = readableAmong(packages);
  const planned = readable.filter(isWanted);
  const { sections, risks } = makePlan(
    [...planned, ...units.wanted].flatMap(({ pair }) => pair ?? []),
    {
      others: [...readable.filter((each) => !isWanted(each)), ...units.others].flatMap(({ pair }) => pair ?? []),
      drafts: once(() => protectedDrafts(revision)),
    },
  );
  const twins = planned.flatMap((each) => takenInventory(now, each));
  const problems = [
    ...[...wanted, ...units.wanted].flatMap(({ problems = [] }) => problems),
    ...(await pendingRenders(now, revision.before, planned, consent)),
    ...uncovered(revision, [then, now], paths, new Set([...units.covered, ...planned.flatMap(adoptedFiles)])),
  ];
  return { sections, risks: [...twins, ...risks, ...units.wanted.flatMap((each) => each.risks ?? [])], problems };
}
