/** What a plan cannot see. A plan that is silent about it would be taken for a clean one. */
import { basename, dirname, join } from 'node:path';
import { InputError, isError, type Result, some } from '../../../lib/krm';
import { KUSTOMIZATION_NAMES } from '../../../lib/kube/layout/files';
import { textIn } from '../../../lib/yaml';
import { Exit } from '../../exit';
import { enclosingPackages, KPTFILE } from '../../files/discover';
import { shortPath } from '../../files/paths';
import { readIfKrm } from '../../files/read';
import type { Revision } from '../../files/revision';
import type { Tree } from '../../files/tree';
import { describe } from '../../output/finding';
import { workOut } from '../job';
import { templateNotes } from '../left-alone';
import { renderJob } from '../renderer';
import type { Surroundings } from '../surroundings';
import type { Workspace } from '../workspace';
import { messages } from './messages';
import { overlapsAny } from './scope';

/** The files that may hold objects and gave none. */
export function readingProblems(workspace: Workspace): Result[] {
  return [...workspace.reading.problems, ...templateNotes(workspace).filter(({ severity }) => severity !== 'info')];
}

/** Kustomizations, patches, chart templates and the like, as absolute paths. */
export function builtFiles(workspace: Workspace): string[] {
  const { listing, reading } = workspace;
  return listing.files
    .filter((path) => reading.roleOf(path)?.holdsObjects === false)
    .map((path) => workspace.absolute(path));
}

function mayBeDeployed(tree: Tree, file: string): boolean {
  if (tree.stat(file)?.kind !== 'file') return false;
  if (KUSTOMIZATION_NAMES.includes(basename(file))) return true;
  try {
    return (
      readIfKrm(tree, file)?.stream.documents.some((node) => textIn(node, 'kind') && textIn(node, 'apiVersion')) ??
      false
    );
  } catch (error) {
    // Only what looks like a manifest fails, as a chart's template does.
    if (error instanceof InputError) return true;
    throw error;
  }
}

export function notPlanned(files: readonly string[]): Result[] {
  if (files.length === 0) return [];
  const [them, theyAre] = files.length === 1 ? ['it', 'it is'] : ['them', 'they are'];
  return [messages.result('not-planned', { files: some(files.map(shortPath)), them, theyAre })];
}

/** The changes below `paths` that are in no package, or that only a build turns into objects. */
export function uncovered(revision: Revision, packages: readonly Workspace[], paths: readonly string[]): Result[] {
  const trees = [revision.after, revision.before];
  const built = new Set(packages.flatMap(builtFiles));
  const isLoose = (file: string): boolean =>
    overlapsAny(file, paths) &&
    trees.every((tree) => enclosingPackages(tree, dirname(file)).length === 0) &&
    trees.some((tree) => mayBeDeployed(tree, file));
  const submodules = revision.submodules.filter((folder) => overlapsAny(folder, paths));
  return [
    ...notPlanned(revision.changed.filter((file) => built.has(file) || isLoose(file))),
    ...submodules.map((file) => messages.result('submodule-not-planned', { file })),
  ];
}

/** A warning if the package's files are not what its pipeline makes of them. */
export function pendingRender(surroundings: Surroundings, root: string): Result[] {
  const kptfile = join(root, KPTFILE);
  const { changes, findings, exit } = workOut(renderJob(surroundings, root));
  const failure = exit === Exit.Success ? undefined : findings.find(isError);
  if (failure) return [messages.result('render-fails', { file: kptfile, reason: describe(failure) })];
  if (changes.length === 0) return [];
  return [messages.result('needs-render', { file: kptfile, files: some(changes.map(({ file }) => shortPath(file))) })];
}
