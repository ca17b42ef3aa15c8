/** Reads the packages that a change touches, on both of its sides, and pairs them. */
import { dirname } from 'node:path';
import { isError, memoized, type Result } from '../../lib/krm';
import { holdsInventory, rootInventories } from '../../lib/kube/inventory/inventory';
import { pairPackages } from './compare/packages';
import type { Pair, Version } from './compare/version';
import {
  type Checkout,
  enclosingPackages,
  findPackages,
  foldersUp,
  isInside,
  KPTFILE,
  LIKELY_TEMPLATE,
  listFolder,
  Workspace,
} from '../../lib/repo';
import { isInFolder } from '../../lib/repo/layout/files';
import { readingProblems } from './coverage';
import { messages } from './messages';
import { searchAround } from './scope';
import type { PlannedUnits } from './units/in-repository';
import { versionIn } from './versions';

export interface ChangedPackage {
  /** Undefined if kpt applies none of it. */
  readonly pair: Pair | undefined;
  readonly before: Workspace | undefined;
  readonly after: Workspace | undefined;
  /** What came up in reading it. */
  readonly problems: readonly Result[];
}

/** A line of the old file would point at something else in the new one. */
function withoutLines(version: Version): Version {
  return { ...version, placeOf: (resource) => ({ file: version.placeOf(resource).file }) };
}

/** A broken base must not stand in the way of the change that mends it. */
function problemsAtBase({ contents }: Workspace): Result[] {
  const errors = contents.problems.filter(isError);
  return errors.map(({ file, message }) => messages.result('base-unreadable', { file, reason: message }));
}

function problemsNow(after: Workspace, before: Workspace | undefined): Result[] {
  const broken = after.contents.unparsed.filter(
    ({ path, role }) => role === LIKELY_TEMPLATE && before?.contents.manifests.has(path),
  );
  const errors = broken.map(({ place }) => messages.result('no-longer-parses', place));
  return errors.length > 0 ? errors : readingProblems(after);
}

/** Tells the files of a package that another applier takes, or would if its kustomization listed them. */
function takenFrom(workspaces: readonly Workspace[], units: PlannedUnits): ((file: string) => boolean) | undefined {
  const files = workspaces.flatMap((workspace) => workspace.listing.files.map((path) => workspace.absolute(path)));
  const isForKpt =
    workspaces.some(({ items }) => rootInventories(items).length > 0) && !files.some((file) => units.synced.has(file));
  if (isForKpt) return undefined;
  const isKustomized = memoized((folder: string) =>
    workspaces.some(({ root, tree, layout }) =>
      foldersUp(tree, folder).some((above) => isInside(above, root) && layout.kustomizations.in(above)),
    ),
  );
  const isTaken = (file: string): boolean => units.covered.has(file) || isKustomized(dirname(file));
  return files.some(isTaken) ? isTaken : undefined;
}

/** What is left of a package for kpt. */
function withoutTaken(whole: ChangedPackage, units: PlannedUnits): ChangedPackage {
  const isTaken = takenFrom(
    [whole.before, whole.after].filter((each) => each !== undefined),
    units,
  );
  if (!isTaken) return whole;
  const rest = (version: Version | undefined): Version | undefined =>
    version && {
      ...version,
      items: version.items.filter((item) => item.isKptfile || !isTaken(version.placeOf(item).file ?? '')),
    };
  const pair = { before: rest(whole.pair?.before), after: rest(whole.pair?.after) };
  const hasMembers = [pair.before, pair.after].some((each) =>
    each?.items.some((item) => item.isDeployable && !holdsInventory(item)),
  );
  const problems = whole.problems.filter(({ file }) => file === undefined || !isTaken(file));
  return { ...whole, pair: hasMembers ? pair : undefined, problems };
}

/** The manifests that a new package's folder had while it was in no package. Those of packages below it are read apart. */
function plainFolder(then: Checkout, root: string): Workspace | undefined {
  const { tree } = then;
  if (tree.stat(root)?.kind !== 'folder' || enclosingPackages(tree, root).length > 0) return undefined;
  const listing = listFolder(tree, root);
  const files = listing.files.filter((path) => !listing.subpackages.some((folder) => isInFolder(path, folder)));
  return files.length === 0 ? undefined : new Workspace(then, { ...listing, files, subpackages: [] });
}

export function readChangedPackages(
  then: Checkout,
  now: Checkout,
  changed: readonly string[],
  units: PlannedUnits,
): ChangedPackage[] {
  const touched = [then, now].flatMap(({ tree }) => findPackages(tree, [], { touched: changed }).roots);
  // A Kptfile that comes or goes changes which packages are roots, also where none of their own files has changed.
  const open = (side: Checkout): Workspace[] =>
    searchAround(side.tree, touched).roots.map((root) => new Workspace(side, listFolder(side.tree, root)));
  const old = new Map(open(then).map((workspace) => [withoutLines(versionIn(workspace)), workspace]));
  const current = new Map(open(now).map((workspace) => [versionIn(workspace), workspace]));
  return pairPackages([...old.keys()], [...current.keys()]).map((packages) => {
    const after = packages.after && current.get(packages.after);
    const before = packages.before ? old.get(packages.before) : after && plainFolder(then, after.root);
    const pair = { ...packages, before: packages.before ?? (before && withoutLines(versionIn(before))) };
    const problems = [after ? problemsNow(after, before) : [], before ? problemsAtBase(before) : []].flat();
    return withoutTaken({ pair, before, after, problems }, units);
  });
}

/** The files of a plain folder whose objects are compared with those of the package that it has become. */
export function adoptedFiles({ pair }: ChangedPackage): string[] {
  const old = pair?.before;
  if (old?.form !== 'folder') return [];
  return old.items.flatMap((item) => (old.layout.holdsObjects(item) ? (old.placeOf(item).file ?? []) : []));
}

/** The objects of a file that cannot be read would look pruned, so its package is left out. */
export function readableAmong(packages: readonly ChangedPackage[]): ChangedPackage[] {
  const isReadable = ({ problems }: ChangedPackage): boolean => !problems.some(isError);
  // A package whose inventory cannot be read may be the renamed one that looks deleted.
  const isNew = ({ before }: ChangedPackage): boolean => !before?.listing.files.includes(KPTFILE);
  const mayHideRename = packages.some((each) => isNew(each) && !isReadable(each));
  return packages.filter((each) => isReadable(each) && !(mayHideRename && !each.after));
}
