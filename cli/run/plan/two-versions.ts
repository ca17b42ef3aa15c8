/** `truce plan --before OLD NEW`: two files, folders or streams, as one deployment each. */
import { isError, type Result } from '../../../lib/krm';
import { makePlan } from '../../../lib/kube/plan/plan';
import type { Version } from '../../../lib/kube/plan/version';
import { disk, isFolder, resolveGiven } from '../../files/disk';
import { listFolder } from '../../files/listing';
import { readPrinted, STDIN_PATH } from '../../files/printed';
import { NO_PLAN, outcomeOf, type PlanOutcome } from '../../output/plan/outcome';
import type { ReportOptions } from '../../report-options';
import { helmCaveat, isHelmOutput } from '../helm-output';
import { Surroundings } from '../surroundings';
import { Workspace } from '../workspace';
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
  const workspace = new Workspace(new Surroundings(disk, [folder]), listing);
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
