/** `truce plan`: the packages of the working tree against those of a git revision. Only changed packages are read. */
import { Document, isError, once, type Resource, type Result } from '../../../lib/krm';
import { PROTECTIONS } from '../../../lib/kube/inventory/pruning';
import { pairPackages } from '../../../lib/kube/plan/packages';
import { makePlan } from '../../../lib/kube/plan/plan';
import type { Version } from '../../../lib/kube/plan/version';
import { Stream, YamlError } from '../../../lib/yaml';
import { findBase } from '../../files/base';
import { listFolder } from '../../files/listing';
import type { ParsedFiles } from '../../files/read';
import { Revision } from '../../files/revision';
import { Surroundings } from '../surroundings';
import { Workspace } from '../workspace';
import { pendingRender, readingProblems, uncovered } from './coverage';
import { messages } from './messages';
import { outcomeOf, type PlanOutcome } from './outcome';
import { absolutePaths, changedRoots, commonRepository, overlapsAny, requireAll, requirePackage } from './scope';
import { versionIn } from './versions';

/** A root package on one side of the change. */
interface Package {
  readonly root: string;
  readonly workspace: Workspace;
  readonly version: Version;
}

function open(surroundings: Surroundings, root: string): Package {
  const workspace = new Workspace(surroundings, listFolder(surroundings.tree, root));
  return { root, workspace, version: versionIn(workspace) };
}

/** A line of the old file would point at something else in the new one. */
function atBase({ root, workspace, version }: Package): Package {
  return {
    root,
    workspace,
    version: { ...version, placeOf: (resource) => ({ file: version.placeOf(resource).file }) },
  };
}

/** A broken base must not stand in the way of the change that mends it. */
function problemsAtBase({ workspace }: Package): Result[] {
  const errors = workspace.reading.problems.filter(isError);
  return errors.map(({ file, message }) => messages.result('base-unreadable', { file, reason: message }));
}

function problemsNow({ workspace }: Package, old: Package | undefined): Result[] {
  const broken = workspace.reading.unparsed.filter(
    ({ path, role }) => !role && old?.workspace.reading.manifests.has(path),
  );
  const errors = broken.map(({ fault: { file, line, column } }) =>
    messages.result('no-longer-parses', { file, line, column }),
  );
  return errors.length > 0 ? errors : readingProblems(workspace);
}

function objectsIn(text: string): Resource[] {
  try {
    return new Stream(text).documents.flatMap((node) => new Document(node).resources);
  } catch (error) {
    if (error instanceof YamlError) return [];
    throw error;
  }
}

export function planSinceBase(given: readonly string[], ref: string | undefined): PlanOutcome {
  const paths = absolutePaths(given);
  const top = commonRepository(paths);
  const revision = new Revision(top, findBase(top, ref));
  requireAll(revision, paths);
  const roots = changedRoots(revision);
  const isAskedFor = (root: string): boolean => overlapsAny(root, paths);
  if (![...roots.before, ...roots.after].some(isAskedFor)) requirePackage(revision, paths);

  // All changed packages are read, since a wanted one may have been renamed or have given an object to another.
  const parsed: ParsedFiles = new Map();
  const then = new Surroundings(revision.before, [], parsed);
  const now = new Surroundings(revision.after, [], parsed);
  const before = roots.before.map((root) => atBase(open(then, root)));
  const after = roots.after.map((root) => open(now, root));
  const byRoot = new Map(before.map((each) => [each.root, each]));
  const problems = new Map(after.map((each) => [each.root, problemsNow(each, byRoot.get(each.root))]));

  // The objects of a file that cannot be read would look pruned, so its package is left out on both sides.
  const isReadable = ({ root }: Package): boolean => !problems.get(root)?.some(isError);
  const versionsOf = (packages: readonly Package[]): Version[] =>
    packages.filter(isReadable).map(({ version }) => version);
  const wantedOf = (packages: readonly Package[]): Package[] => packages.filter(({ root }) => isAskedFor(root));
  const wanted = wantedOf([...before, ...after]);
  const wantedVersions = new Set(versionsOf(wanted));
  const plan = makePlan(pairPackages(versionsOf(before), versionsOf(after)), {
    isWanted: (version) => wantedVersions.has(version),
    drafts: once(() => revision.laterTexts(PROTECTIONS.map(({ key }) => key)).flatMap(objectsIn)),
  });
  return outcomeOf(plan, [
    ...wantedOf(after).flatMap(({ root }) => problems.get(root) ?? []),
    ...wantedOf(before).flatMap(problemsAtBase),
    ...wantedOf(after)
      .filter(isReadable)
      .flatMap(({ root }) => pendingRender(now, root)),
    ...uncovered(
      revision,
      wanted.map(({ workspace }) => workspace),
      paths,
    ),
  ]);
}
