/** `truce plan --before OLD NEW`: two files, folders or streams, as one deployment each. */
import { isError, type Result } from '../../lib/krm';
import { makePlan } from './compare/plan';
import type { Version } from './compare/version';
import { disk, isFolder, resolveGiven } from '../../lib/repo/tree/disk';
import { listFolder } from '../../lib/repo/packages/listing';
import { readPrinted, STDIN_PATH } from '../../lib/repo/read/printed';
import { NO_PLAN, outcomeOf, type PlanOutcome } from '../../cli/output/plan/outcome';
import type { ReportOptions } from '../../cli/report-options';
import { helmCaveat, isHelmOutput } from '../../cli/run/helm-output';
import { Checkout } from '../../lib/repo/checkout';
import { Workspace } from '../../lib/repo/workspace';
import { builtFiles, notPlanned, readingProblems } from './coverage';
import { messages } from './messages';
import { printedVersion, versionIn } from './versions';

interface Read {
  readonly version: Version;
  readonly problems: readonly Result[];
  readonly isFromHelm?: boolean;
}

function read(given: string): Read {
  if (given === STDIN_PATH || !isFolder(given)) {
    const printed = readPrinted(given);
    return { version: printedVersion(given, printed), problems: [], isFromHelm: isHelmOutput(printed.text) };
  }
  const folder = resolveGiven(given);
  const listing = listFolder(disk, folder.path, { asOnePackage: true });
  const workspace = new Workspace(new Checkout(disk, [folder]), listing);
  const problems = [...readingProblems(workspace), ...notPlanned(builtFiles(workspace))];
  return { version: versionIn(workspace), problems };
}

export function planBetween(oldPath: string, newPath: string, options: ReportOptions): PlanOutcome {
  if (oldPath === STDIN_PATH && newPath === STDIN_PATH) throw messages.failure('stdin-twice');
  const [old, now] = [read(oldPath), read(newPath)];
  const problems = [...old.problems, ...now.problems];
  if (problems.some(isError)) return outcomeOf(NO_PLAN, problems);
  // A command that fails inside <(…) leaves an empty stream, and no other trace.
  const empty = [old.version, now.version].filter(({ items }) => items.length === 0);
  const warnings = empty.map(({ name }) => messages.result('empty-version', { source: name }));
  const outcome = outcomeOf(makePlan([{ before: old.version, after: now.version }]), [...problems, ...warnings]);
  const caveat = old.isFromHelm || now.isFromHelm ? helmCaveat(outcome.findings, options) : [];
  return { ...outcome, findings: [...outcome.findings, ...caveat] };
}
