/** What a plan cannot see. A plan that is silent about it would be taken for a clean one. */
import { basename, dirname, join } from 'node:path';
import { memoized, type Result, some } from '../../lib/krm';
import { KUSTOMIZATION_NAMES, MANIFEST_EXTENSION } from '../../lib/repo/layout/files';
import { textIn } from '../../lib/yaml';
import {
  type Checkout,
  enclosingPackages,
  foldersUp,
  KPTFILE,
  Links,
  messages as fileMessages,
  readIfKrm,
  type Revision,
  shortPath,
  slashed,
  type Tree,
  unlessUnreadable,
  type Workspace,
} from '../../lib/repo';
import { messages } from './messages';
import { overlapsAny } from './scope';

/** The files that may hold objects and gave none. */
export function readingProblems(workspace: Workspace): Result[] {
  return [...workspace.problems, ...workspace.notes().filter(({ severity }) => severity !== 'info')];
}

/** Kustomizations, patches, chart templates and the like, as absolute paths. */
export function builtFiles(workspace: Workspace): string[] {
  const { listing, contents } = workspace;
  return listing.files
    .filter((path) => contents.roleOf(path)?.holdsObjects === false)
    .map((path) => workspace.absolute(path));
}

export function notPlanned(files: readonly string[]): Result[] {
  return files.length === 0 ? [] : [messages.result('not-planned', { files: some(files.map(shortPath)) })];
}

function holdsObjects(tree: Tree, file: string): boolean {
  const documents = unlessUnreadable(() => readIfKrm(tree, file)?.stream.documents ?? []);
  // Only what looks like a manifest fails to be read.
  return documents?.some((node) => textIn(node, 'kind') && textIn(node, 'apiVersion')) ?? true;
}

const CHART_FILE = /\.(ya?ml|json|tpl|tgz)$/;

/** Returns what tells the files that reach a cluster in another way than as a package's own manifests. */
function deployedOtherwise(checkout: Checkout, top: string): (file: string) => boolean {
  const { tree } = checkout;
  const kustomizations = checkout.kustomizationsAround({ root: top, files: [] });
  const isChart = memoized((folder: string) =>
    foldersUp(tree, folder).some((each) => tree.stat(join(each, 'Chart.yaml'))),
  );
  const isInPackage = memoized((folder: string) => enclosingPackages(tree, folder).length > 0);
  return (file) => {
    const isForKustomize = KUSTOMIZATION_NAMES.includes(basename(file)) || kustomizations.inputAt(slashed(file));
    if (isForKustomize || (CHART_FILE.test(file) && isChart(dirname(file)))) return true;
    const isLoose = MANIFEST_EXTENSION.test(file) && !isInPackage(dirname(file));
    return isLoose && tree.stat(file)?.kind === 'file' && holdsObjects(tree, file);
  };
}

/**
 * kpt follows a link to a manifest, so a package changes with the link's target, and when the link goes. A link that is
 * itself new or edited is left out here, since reading its package warns of it.
 */
function linksToChanges(revision: Revision): string[] {
  const { before, after } = revision;
  const wasLink = (path: string): boolean => before.stat(path)?.kind === 'link';
  const deleted = revision.changed.filter((path) => wasLink(path) && !after.stat(path));
  const changed = new Set(revision.changed);
  const unchanged = revision.links.filter((link) => !changed.has(link));

  const [oldLinks, newLinks] = [new Links(before), new Links(after)];
  const touched = new Set(revision.touched);
  const leadsToChange = (link: string): boolean => {
    const target = newLinks.realPath(link);
    return target !== oldLinks.realPath(link) || (touched.has(target) && revision.changedAmong([target]).length > 0);
  };
  const isInPackage = (link: string): boolean => enclosingPackages(after, dirname(link)).length > 0;
  return [...deleted, ...unchanged].filter(
    (link) => MANIFEST_EXTENSION.test(link) && leadsToChange(link) && isInPackage(link),
  );
}

function isManifest(file: string): boolean {
  return basename(file) === KPTFILE || MANIFEST_EXTENSION.test(file);
}

/** The changes at or below `paths` that the comparison of packages does not show. */
export function uncovered(revision: Revision, sides: readonly Checkout[], paths: readonly string[]): Result[] {
  const isWanted = (file: string): boolean => overlapsAny(file, paths);
  const wanted = (files: readonly string[]): string[] => revision.visibleAmong(files.filter(isWanted)).files;
  const deployedOnSides = sides.map((side) => deployedOtherwise(side, revision.top));
  const suspects = wanted(revision.touched).filter((file) => deployedOnSides.some((isDeployed) => isDeployed(file)));
  return [
    ...notPlanned(revision.changedAmong(suspects)),
    ...wanted(linksToChanges(revision)).map((file) => fileMessages.result('symbolic-link', { file })),
    ...wanted(revision.outOfSight).map((file) => messages.result('change-out-of-sight', { file })),
    ...revision.visibleAmong(revision.changed.filter((file) => isWanted(file) && isManifest(file))).notes,
  ];
}
