/**
 * A view and a commit, as two `Tree`s. The commit's is the view, with the files that have changed since as they were
 * then, so git is asked for those files only. Nothing is checked out or written.
 */
import { byText, once, type Result } from '../../krm';
import { mayShapePackage } from '../layout/files';
import { hiddenIn, hiddenNote } from '../packages/truceignore';
import { disk } from '../tree/disk';
import { repositoryRoot } from '../tree/folders';
import { LayeredTree } from '../tree/layered-tree';
import { isUndecodable, type Tree } from '../tree/tree';
import { type Base, lastCommit } from './base';
import { Blobs } from './blobs';
import { type ChangedFile, Mode, oldVersion, rawDiff } from './listings';
import { isPreCommitRunByHand, pointOfDeparture, type Touched } from './touched';
import type { Status } from './status';
import type { View } from './view';

/** A submodule has files of its own. */
function isOutOfSight({ oldMode, newMode }: ChangedFile): boolean {
  return [oldMode, newMode].includes(Mode.Submodule);
}

/** git compares no file that it has been told not to look at, as by `--assume-unchanged`. */
function overlooked({ differing, sparse, tracked }: Status, listed: readonly ChangedFile[]): ChangedFile[] {
  const known = new Set(listed.map(({ path }) => path));
  return [...differing].flatMap((path) => {
    const { mode, id } = tracked.get(path) ?? {};
    if (!mode || !id || known.has(path) || sparse.has(path) || mode === Mode.Submodule) return [];
    return { path, oldMode: mode, newMode: mode, oldId: id, newId: id };
  });
}

export class Revision {
  readonly before: Tree;
  /** The files that may differ. `changedAmong` tells. */
  readonly touched: readonly string[];
  /** The files that differ, of those that a package can consist of. */
  readonly changed: readonly string[];
  /** What differs and cannot be compared. Both trees show it as it is now. */
  readonly outOfSight: readonly string[];
  /** Those that the commit had and git no longer tracks, although the view still has them. */
  readonly dropped: readonly string[];
  /** The tracked symbolic links. */
  readonly links: readonly string[];
  private readonly blobs: Blobs;
  /** The tracked files that may differ. */
  private readonly differences: ReadonlyMap<string, ChangedFile>;

  constructor(
    readonly after: View,
    readonly top: string,
    readonly base: Base,
  ) {
    this.blobs = new Blobs(top);
    const status = after.statusOf(top);
    const isOfIndex = after.isStaged && status.basis !== 'disk';
    const source = isOfIndex ? ['--cached', '--ita-invisible-in-index'] : ['--ignore-submodules=untracked'];
    const listed = rawDiff(top, 'diff-index', ...source, base.id);
    const all = isOfIndex ? listed : [...listed, ...overlooked(status, listed)];
    const untracked = after.isStaged ? [] : [...status.untracked()];
    this.links = status.withMode(Mode.Link);
    this.outOfSight = all.filter(isOutOfSight).map(({ path }) => path);
    this.differences = new Map(all.filter((each) => !isOutOfSight(each)).map((each) => [each.path, each]));

    const absent = untracked.map((path) => [path, undefined] as const);
    const restored = [...this.differences].map(([path, file]) => [path, oldVersion(file, this.blobs)] as const);
    this.before = new LayeredTree(after, new Map([...absent, ...restored]));
    this.touched = [...new Set([...this.differences.keys(), ...untracked])].sort(byText);
    this.dropped = untracked.filter((path) => this.differences.has(path));
    // git lists another repository as one untracked folder.
    const repositories = new Set(untracked.filter((path) => after.stat(path)?.kind === 'folder'));
    this.changed = this.changedAmong(this.touched.filter((path) => mayShapePackage(path) || repositories.has(path)));
  }

  private readonly hiddenOnSides = once(() => [this.before, this.after].map((tree) => hiddenIn(tree, this.top)));

  /** The files that are not hidden on both sides, and a note on the others. */
  visibleAmong(files: readonly string[]): { files: string[]; notes: Result[] } {
    const isHidden = (file: string): boolean => this.hiddenOnSides().every((hides) => hides(file));
    return { files: files.filter((file) => !isHidden(file)), notes: hiddenNote(files.filter(isHidden)) };
  }

  /** Those of the files that really differ. git also lists one that has only been touched. */
  changedAmong(paths: readonly string[]): string[] {
    const differences = paths.flatMap((path) => this.differences.get(path) ?? []);
    this.blobs.load(differences.filter(({ oldMode }) => oldMode !== Mode.None).map(({ oldId }) => oldId));
    return paths.filter((path) => {
      const [was, is] = [this.before.stat(path), this.after.stat(path)];
      if (isUndecodable(this.after, path)) return true;
      if (was?.kind !== is?.kind || was?.size !== is?.size || was?.linkTarget !== is?.linkTarget) return true;
      return was?.kind === 'file' && !this.before.read(path).equals(this.after.read(path));
    });
  }
}

function revisionOfChange(view: View, top: string, { staged, since }: Touched): Revision {
  const from = since ?? (staged ? process.env.PRE_COMMIT_FROM_REF : undefined);
  const isOfRange = from && top === repositoryRoot(disk, process.cwd());
  const base = isOfRange ? { id: pointOfDeparture(from), mayHaveSuccessors: true } : lastCommit(top);
  return new Revision(view, top, base);
}

/** The files of a repository before the change that is being judged. Without a range of commits, that is the last one. */
export function treeBeforeChange(view: View, top: string, change: Touched): Tree {
  return revisionOfChange(view, top, change).before;
}

/** The commit or range that `--staged` judges. Undefined where all files are in question: in a run by hand, and a first push. */
export function revisionOfHook(view: View): Revision | undefined {
  const { PRE_COMMIT_FROM_REF: from, PRE_COMMIT_LOCAL_BRANCH: pushed } = process.env;
  const top = repositoryRoot(disk, process.cwd());
  const isAboutAll = !from && (isPreCommitRunByHand() || Boolean(pushed));
  if (!view.isStaged || top === undefined || isAboutAll) return undefined;
  return revisionOfChange(view, top, { staged: true, since: undefined });
}
