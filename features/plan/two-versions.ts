/** `truce plan --before OLD NEW`: two files, folders or streams, as one deployment each. */
import { isError, type Result } from '../../lib/krm';
import { makePlan, noPlan, type PlanOutcome } from './compare/plan';
import type { Version } from './compare/version';
import { Checkout, View, isFolder, listFolder, readPrinted, resolveGiven, STDIN_PATH, Workspace } from '../../lib/repo';
import { builtFiles, notPlanned, readingProblems } from './coverage';
import { messages } from './messages';
import { printedVersion, versionIn } from './versions';

interface Read {
  readonly version: Version;
  readonly problems: readonly Result[];
}

function read(given: string): Read {
  if (given === STDIN_PATH || !isFolder(given)) {
    const printed = readPrinted(given);
    return { version: printedVersion(given, printed), problems: [] };
  }
  const folder = resolveGiven(given);
  const view = new View();
  view.revealIfIgnored(folder.path);
  const listing = listFolder(view, folder.path, { asOnePackage: true });
  const workspace = new Workspace(new Checkout(view, [folder]), listing);
  const problems = [...readingProblems(workspace), ...notPlanned(builtFiles(workspace))];
  return { version: versionIn(workspace), problems };
}

export function planBetween(oldPath: string, newPath: string): PlanOutcome {
  if (oldPath === STDIN_PATH && newPath === STDIN_PATH) throw messages.failure('stdin-twice');
  const [old, now] = [read(oldPath), read(newPath)];
  const problems = [...old.problems, ...now.problems];
  if (problems.some(isError)) return noPlan(problems);
  // A command that fails inside <(…) leaves an empty stream, and no other trace.
  const empty = [old.version, now.version].filter(({ items }) => items.length === 0);
  const warnings = empty.map(({ name }) => messages.result('empty-version', { source: name }));
  const plan = makePlan([{ before: old.version, after: now.version }]);
  return { ...plan, problems: [...problems, ...warnings] };
}
