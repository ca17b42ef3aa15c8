/** `truce plan --before OLD NEW`: two files, folders or streams, as one unit each. */
import { devNull } from 'node:os';
import { parse, resolve } from 'node:path';
import { isHook } from '../../lib/appliers/helm/markers';
import { isError, type Result } from '../../lib/krm';
import { makePlan, noPlan, type PlanOutcome } from './compare/plan';
import type { Version } from './compare/version';
import {
  Checkout,
  disk,
  foldersUp,
  isFolder,
  listFolder,
  pathFrom,
  readPrinted,
  repositoryRoot,
  resolveGiven,
  STDIN_PATH,
  View,
  Workshop,
  Workspace,
} from '../../lib/repo';
import { inventoryOf } from './compare/packages';
import { readingProblems, unbuiltFiles } from './coverage';
import { messages } from './messages';
import { builtVersion } from './units/built-version';
import { FoundUnit } from './units/found-unit';
import { planUnitsBetween } from './units/in-streams';
import { kustomizationRoot } from './units/roots';
import { RepositorySide } from './units/side';
import { printedVersion, versionIn } from './versions';

interface Read {
  readonly version?: Version;
  readonly problems: readonly Result[];
}

function readStream(given: string): Read {
  const version = printedVersion(given, readPrinted(given));
  const isPrivate = disk.stat(resolve(given))?.kind === 'file' && new View().isIgnored(resolve(given));
  return { version: { ...version, isPrivate }, problems: [] };
}

async function build(
  { checkout, root }: Workspace,
  { name }: Version,
  file: string,
  allowsNetwork: boolean,
): Promise<Read> {
  const top = repositoryRoot(disk, root) ?? parse(root).root;
  const side = new RepositorySide(checkout, top, new Workshop({ top, trees: [checkout.tree], allowsNetwork }));
  const found = FoundUnit.atRoot(side, kustomizationRoot(file, pathFrom(top, root)));
  const { objects, fault } = await found.build();
  if (!fault)
    return {
      version: await builtVersion(found, objects, { noun: 'Kustomization', name, folder: name }, true),
      problems: [],
    };
  const code = fault.fault === 'missing-program' ? 'program-missing' : 'build-broken';
  return { problems: [messages.result(code, { file, what: name, reason: fault.message })] };
}

async function readFolder(given: string, allowsNetwork: boolean): Promise<Read> {
  const folder = resolveGiven(given);
  const view = new View();
  for (const above of foldersUp(disk, folder.path)) view.revealIfIgnored(above);
  const workspace = new Workspace(new Checkout(view, [folder]), listFolder(view, folder.path, { asOnePackage: true }));
  const version = versionIn(workspace);
  const kustomization = inventoryOf(version) ? undefined : workspace.layout.kustomizations.in(folder.path);
  const read = kustomization
    ? await build(workspace, version, kustomization.path, allowsNetwork)
    : { version, problems: [...readingProblems(workspace), ...unbuiltFiles(workspace)] };
  const isPrivate = view.isIgnored(folder.path);
  return read.version ? { ...read, version: { ...read.version, isPrivate } } : read;
}

/** A command that has failed leaves an empty stream, file or folder, and no other trace. */
function emptiness({ version, problems }: Read): Result[] {
  const isEmpty = version?.items.length === 0 && version.form !== 'build' && version.name !== devNull;
  return isEmpty && !problems.some(isError) ? [messages.result('empty-version', { source: version.name })] : [];
}

/** `helm template` prints hooks, and `helm get manifest` does not. */
function withoutUnmatchedHooks(now: Version, old: Version): Version {
  return now.form !== 'stream' || old.items.some(isHook)
    ? now
    : { ...now, items: now.items.filter((item) => !isHook(item)) };
}

export async function planBetween(oldPath: string, newPath: string, allowsNetwork: boolean): Promise<PlanOutcome> {
  if (oldPath === STDIN_PATH && newPath === STDIN_PATH) throw messages.failure('stdin-twice');
  const read = async (given: string): Promise<Read> =>
    given === STDIN_PATH || !isFolder(given) ? readStream(given) : readFolder(given, allowsNetwork);
  const [old, now] = [await read(oldPath), await read(newPath)];
  const problems = [old, now].flatMap((side) => [...side.problems, ...emptiness(side)]);
  if (!old.version || !now.version || problems.some(isError)) return noPlan(problems);

  const [before, after] = [old.version, withoutUnmatchedHooks(now.version, old.version)];
  const units = await planUnitsBetween(before, after, allowsNetwork);
  const { sections, risks } = makePlan([{ before, after, isGiven: true }, ...units.flatMap(({ pair }) => pair ?? [])]);
  return {
    sections,
    risks: [...risks, ...units.flatMap((each) => each.risks ?? [])],
    problems: [...problems, ...units.flatMap((each) => each.problems ?? [])],
  };
}
