/** What a plan cannot see. A plan that is silent about it would be taken for a clean one. */
import { basename, dirname, join } from 'node:path';
import { memoized, type Result, some } from '../../lib/krm';
import { MANIFEST_EXTENSION } from '../../lib/repo/layout/files';
import { textIn } from '../../lib/yaml';
import {
  type Checkout,
  enclosingPackages,
  foldersUp,
  isUndecodable,
  KPTFILE,
  Links,
  messages as fileMessages,
  readIfKrm,
  type Revision,
  shortPath,
  slashed,
  type Tree,
  TRUCEIGNORE,
  unlessUnreadable,
  type Workspace,
} from '../../lib/repo';
import { messages } from './messages';
import { overlapsAny } from './scope';

/** The files that may hold objects and gave none. */
export function readingProblems(workspace: Workspace): Result[] {
  return [...workspace.problems, ...workspace.notes().filter(({ severity }) => severity !== 'info')];
}

/** Whether the finding says that a change is missing from the plan. */
export function leavesGap({ code }: Result): boolean {
  return ['not-planned', 'change-out-of-sight', 'base-unreadable'].includes(code);
}

function notPlanned(files: readonly string[], reason: string): Result[] {
  const what = `what is deployed from ${some(files.map(shortPath))}`;
  return files.length === 0 ? [] : [messages.result('not-planned', { what, reason })];
}

/** For a folder of `--before` that is compared as it is, and has kustomizations, patches or charts' templates in it. */
export function unbuiltFiles(workspace: Workspace): Result[] {
  const { listing, contents } = workspace;
  const paths = listing.files.filter((path) => contents.roleOf(path)?.holdsObjects === false);
  return notPlanned(
    paths.map((path) => workspace.absolute(path)),
    'only a kustomization at the top of the folder is built',
  );
}

function holdsObjects(tree: Tree, file: string): boolean {
  const documents = unlessUnreadable(() => readIfKrm(tree, file)?.stream.documents ?? []);
  // Only what looks like a manifest fails to be read.
  return documents?.some((node) => textIn(node, 'kind') && textIn(node, 'apiVersion')) ?? true;
}

const CHART_FILE = /\.(ya?ml|json|tpl|tgz)$/;

/** Returns what tells the files that may reach a cluster, though not as a package's own manifests. */
function deployedOtherwise(checkout: Checkout, top: string): (file: string) => boolean {
  const { tree } = checkout;
  const kustomizations = checkout.kustomizationsAround({ root: top, files: [] });
  const isChart = memoized((folder: string) =>
    foldersUp(tree, folder).some((each) => tree.stat(join(each, 'Chart.yaml'))),
  );
  const isInPackage = memoized((folder: string) => enclosingPackages(tree, folder).length > 0);
  return (file) => {
    const isForKustomize = kustomizations.isKustomization(slashed(file)) || kustomizations.inputAt(slashed(file));
    if (isForKustomize || (CHART_FILE.test(file) && isChart(dirname(file)))) return true;
    // What the kustomization beside it does not list is not applied.
    const isLoose = MANIFEST_EXTENSION.test(file) && !isInPackage(dirname(file)) && !kustomizations.in(dirname(file));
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

/** Hiding a file is a decision that reviewers should see, above all in the change that edits it. */
function hidden(revision: Revision, changed: readonly string[]): Result[] {
  const { files, notes } = revision.visibleAmong(changed);
  const ignoreFile = join(revision.top, TRUCEIGNORE);
  if (notes.length === 0 || revision.changedAmong([ignoreFile]).length === 0) return notes;
  const visible = new Set(files);
  return notPlanned(
    changed.filter((file) => !visible.has(file)),
    `${TRUCEIGNORE} hides that, and has changed too`,
  );
}

/** The changes at or below `paths` that no comparison shows. `covered` are the files that units are built from. */
export function uncovered(
  revision: Revision,
  sides: readonly Checkout[],
  paths: readonly string[],
  covered: ReadonlySet<string>,
): Result[] {
  const isWanted = (file: string): boolean => overlapsAny(file, paths) && !covered.has(file);
  const wanted = (files: readonly string[]): string[] => revision.visibleAmong(files.filter(isWanted)).files;
  const deployedOnSides = sides.map((side) => deployedOtherwise(side, revision.top));
  const suspects = wanted(revision.touched).filter((file) => deployedOnSides.some((isDeployed) => isDeployed(file)));
  const dropped = revision.dropped.filter(
    (file) => overlapsAny(file, paths) && (isManifest(file) || covered.has(file)),
  );
  // In a package such a name is an error already.
  const isUnreadable = (file: string): boolean =>
    isUndecodable(revision.after, file) && enclosingPackages(revision.after, dirname(file)).length === 0;
  return [
    ...notPlanned(revision.changedAmong(suspects), 'no unit is built from that'),
    ...notPlanned(dropped, 'git no longer tracks that, so a clone lacks it. With --staged it counts as deleted'),
    ...notPlanned(wanted(revision.changed).filter(isUnreadable), 'the name is not UTF-8'),
    ...wanted(linksToChanges(revision)).map((file) => fileMessages.result('symbolic-link', { file })),
    ...wanted(revision.outOfSight).map((file) => messages.result('change-out-of-sight', { file })),
    ...hidden(
      revision,
      revision.changed.filter((file) => isWanted(file) && isManifest(file)),
    ),
  ];
}
