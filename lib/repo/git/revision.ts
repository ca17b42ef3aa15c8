/**
 * The working tree and a commit, as two `Tree`s. The commit's is the disk, with the files that have changed since as they
 * were then, so git is asked for those files only. Nothing is checked out or written.
 */
import { basename } from 'node:path';
import { byText, once, type Result } from '../../krm';
import { KUSTOMIZATION_NAMES, MANIFEST_EXTENSION } from '../layout/files';
import type { Base } from './base';
import { Blobs } from './blobs';
import { KPTFILE } from '../tree/folders';
import { disk } from '../tree/disk';
import { type ChangedFile, differencesFrom, ignoredPaths, Mode, untrackedAndLinks } from './listings';
import { LayeredTree, type Substitute } from '../tree/layered-tree';
import { hiddenIn, hiddenNote } from '../packages/truceignore';
import type { Tree } from '../tree/tree';

function mayShapePackage(path: string): boolean {
  return MANIFEST_EXTENSION.test(path) || [KPTFILE, '.krmignore', ...KUSTOMIZATION_NAMES].includes(basename(path));
}

/** A submodule has files of its own, and a sparse checkout leaves a file off the disk without deleting it. */
function isOutOfSight({ path, oldMode, newMode }: ChangedFile): boolean {
  return [oldMode, newMode].includes(Mode.Submodule) || (newMode !== Mode.None && !disk.stat(path));
}

export class Revision {
  readonly before: Tree;
  /** The disk, less what would not be committed. */
  readonly after: Tree;
  /** The files that may differ. `changedAmong` tells. */
  readonly touched: readonly string[];
  /** The files that differ, of those that a package can consist of. */
  readonly changed: readonly string[];
  /** What differs and cannot be compared. Both trees show it as the disk has it. */
  readonly outOfSight: readonly string[];
  /** The tracked symbolic links. */
  readonly links: readonly string[];
  private readonly blobs: Blobs;
  /** The tracked files that may differ. */
  private readonly differences: ReadonlyMap<string, ChangedFile>;

  constructor(
    readonly top: string,
    readonly base: Base,
  ) {
    this.blobs = new Blobs(top);
    const all = differencesFrom(top, base.id);
    const { untracked, links } = untrackedAndLinks(top);
    const ignored = [...ignoredPaths(disk, top)];
    this.links = links;
    this.outOfSight = all.filter(isOutOfSight).map(({ path }) => path);
    this.differences = new Map(all.filter((each) => !isOutOfSight(each)).map((each) => [each.path, each]));

    // In a hook the commit is settled, and has none of the untracked files.
    const neverCommitted = process.env.PRE_COMMIT ? [...ignored, ...untracked] : ignored;
    const absent = (paths: readonly string[]): [string, undefined][] => paths.map((path) => [path, undefined]);
    const restored = [...this.differences].map(([path, difference]) => [path, this.oldFile(difference)] as const);
    this.before = new LayeredTree(disk, new Map([...absent([...ignored, ...untracked]), ...restored]));
    this.after = new LayeredTree(disk, new Map(absent(neverCommitted)));
    this.touched = [...new Set([...this.differences.keys(), ...untracked])].sort(byText);
    this.changed = this.changedAmong(this.touched.filter(mayShapePackage));
  }

  private oldFile({ oldMode, oldId }: ChangedFile): Substitute | undefined {
    if (oldMode === Mode.None) return undefined;
    return { kind: oldMode === Mode.Link ? 'link' : 'file', bytes: () => this.blobs.get(oldId) };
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
      if (was?.kind !== is?.kind || was?.size !== is?.size || was?.linkTarget !== is?.linkTarget) return true;
      return was?.kind === 'file' && !this.before.read(path).equals(this.after.read(path));
    });
  }
}
