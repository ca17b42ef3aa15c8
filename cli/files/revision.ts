/**
 * A commit as a `Tree`: the disk, with the files that have changed since as they were then. So git is asked for those
 * files only, and what it does not compare, such as ignored files, is the same on both sides. Nothing is written.
 */
import { basename, resolve } from 'node:path';
import { KUSTOMIZATION_NAMES, MANIFEST_EXTENSION } from '../../lib/kube/layout/files';
import type { Base } from './base';
import { Blobs } from './blobs';
import { KPTFILE } from './discover';
import { disk } from './disk';
import { git } from './git';
import { messages } from './messages';
import { Overlay, type Substitute } from './overlay';
import type { Tree } from './tree';

const Mode = { None: '000000', Link: '120000', Submodule: '160000' };

/** One line of git's raw diff. */
interface Difference {
  readonly path: string;
  readonly oldMode: string;
  readonly newMode: string;
  readonly oldId: string;
  readonly newId: string;
}

/** As in ":100644 100644 OLD NEW M", then the path. */
const RAW_LINE = /:(\d{6}) (\d{6}) (\w+) (\w+) \w\0([^\0]+)\0/g;

function outputOf(top: string, args: readonly string[]): string {
  const { output, failure } = git(top, args);
  if (failure !== undefined) throw messages.failure('git-failed', { reason: failure });
  return output.toString();
}

function rawDiff(top: string, command: string, args: readonly string[]): Difference[] {
  const lines = outputOf(top, [command, '--raw', '--no-abbrev', '--no-renames', '-z', ...args, '--']).matchAll(
    RAW_LINE,
  );
  return [...lines].map(([, oldMode = '', newMode = '', oldId = '', newId = '', path = '']) => ({
    path: resolve(top, path),
    oldMode,
    newMode,
    oldId,
    newId,
  }));
}

function listUntracked(top: string): string[] {
  const listed = outputOf(top, ['ls-files', '--others', '--exclude-standard', '-z']).split('\0');
  return listed.filter(Boolean).map((path) => resolve(top, path));
}

function mayShapePackage(path: string): boolean {
  return MANIFEST_EXTENSION.test(path) || [KPTFILE, '.krmignore', ...KUSTOMIZATION_NAMES].includes(basename(path));
}

export class Revision {
  readonly before: Tree;
  /** The disk, less the files that a commit would delete because git ignores them now. */
  readonly after: Tree;
  /** The files that differ, of those that a package can consist of. */
  readonly changed: readonly string[];
  /** Those that differ. Their files are the disk's on both sides. */
  readonly submodules: readonly string[];
  private readonly blobs: Blobs;

  constructor(
    private readonly top: string,
    private readonly base: Base,
  ) {
    this.blobs = new Blobs(top, `git log --patch ${base.id}..HEAD >/dev/null; git diff ${base.id} >/dev/null`);
    // Unlike `git diff`, this never writes the index. It also lists files that have only been touched.
    const differences = rawDiff(top, 'diff-index', ['--ignore-submodules=untracked', base.id]);
    const byKind = (isSubmodule: boolean): Difference[] =>
      differences.filter(({ oldMode, newMode }) => [oldMode, newMode].includes(Mode.Submodule) === isSubmodule);
    const tracked = byKind(false);
    const untracked = new Set(listUntracked(top));
    const existed = tracked.filter(({ oldMode }) => oldMode !== Mode.None);
    this.blobs.load(existed.filter(({ path }) => mayShapePackage(path)).map(({ oldId }) => oldId));

    const asItWas = new Map<string, Substitute | undefined>([...untracked].map((path) => [path, undefined]));
    for (const difference of tracked) asItWas.set(difference.path, this.oldFile(difference));
    const deleted = tracked.filter(({ path, newMode }) => newMode === Mode.None && !untracked.has(path));
    const lingering = deleted.filter(({ path }) => disk.stat(path)?.kind === 'file');

    this.before = new Overlay(disk, asItWas);
    this.after = new Overlay(disk, new Map(lingering.map(({ path }) => [path, undefined])));
    this.changed = [...asItWas.keys()].filter((path) => mayShapePackage(path) && !this.isUnchanged(path));
    this.submodules = byKind(true).map(({ path }) => path);
  }

  private oldFile({ oldMode, oldId }: Difference): Substitute | undefined {
    if (oldMode === Mode.None) return undefined;
    return { kind: oldMode === Mode.Link ? 'link' : 'file', bytes: () => this.blobs.get(oldId) };
  }

  private isUnchanged(path: string): boolean {
    const [was, is] = [this.before.stat(path), this.after.stat(path)];
    if (was?.kind !== is?.kind || was?.size !== is?.size) return false;
    return was?.kind === 'file'
      ? this.before.read(path).equals(this.after.read(path))
      : was?.linkTarget === is?.linkTarget;
  }

  /** The texts that manifests have had since the base, in a commit or now, and that hold one of these words. */
  laterTexts(words: readonly string[]): string[] {
    const commits = this.base.mayHaveSuccessors ? rawDiff(this.top, 'log', ['--format=', `${this.base.id}..HEAD`]) : [];
    const written = commits.filter(({ path, newMode }) => MANIFEST_EXTENSION.test(path) && newMode.startsWith('100'));
    this.blobs.load(written.map(({ newId }) => newId));
    const onDisk = this.changed.filter((path) => this.after.stat(path)?.kind === 'file');
    const contents = [
      ...written.map(({ newId }) => this.blobs.get(newId)),
      ...onDisk.map((path) => this.after.read(path)),
    ];
    return contents.filter((bytes) => words.some((word) => bytes.includes(word))).map(String);
  }
}
